//! Validates WGSL with naga, and translates it to GLSL ES.

use std::error::Error;

use naga::back::glsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use slang_compiler::internal::base::Span;
use slang_compiler::internal::usage::Preamble;

use super::Refusal;
use crate::config::Target;
use crate::model::Artifact;

pub fn finish(artifact: &mut Artifact) -> Result<(), Refusal> {
    // Browsers want this directive, which naga does not know. GLSL ES has no waves, so there the refusal stands.
    let preamble = &artifact.reflection.entry_points[0].requirements.preamble;
    if artifact.target == Target::Wgsl
        && matches!(preamble, Preamble::Wgsl { enables } if enables.contains(&"subgroups"))
    {
        return Ok(());
    }
    let wgsl = &artifact.texts[0];
    let refuse =
        |line: Option<u32>, cause: String| Refusal(blame(artifact, line), format!("naga refuses this: {cause}"));
    let module = naga::front::wgsl::parse_str(wgsl)
        .map_err(|error| refuse(error.location(wgsl).map(|at| at.line_number), causes(&error)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).map_err(|error| {
        // The spans lead from the function inwards.
        let innermost = error.spans().last().map(|(span, _)| span.location(wgsl).line_number);
        refuse(innermost, causes(error.as_inner()))
    })?;
    if artifact.target == Target::GlslEs {
        let shader = &artifact.reflection.module;
        let translate = |(entry, original): (&naga::EntryPoint, &slang_compiler::internal::ir::EntryPoint)| {
            let span = shader.functions[original.function].span;
            to_glsl(&module, &info, entry)
                .map_err(|error| Refusal(span, format!("GLSL ES 3.00 cannot express this: {}", causes(&*error))))
        };
        artifact.texts =
            module.entry_points.iter().zip(&shader.entry_points).map(translate).collect::<Result<_, _>>()?;
    }
    Ok(())
}

fn to_glsl(module: &naga::Module, info: &ModuleInfo, entry: &naga::EntryPoint) -> Result<String, Box<dyn Error>> {
    let only = Some((entry.stage, entry.name.as_str()));
    let (module, info) = naga::back::pipeline_constants::process_overrides(module, info, only, &Default::default())?;
    let options =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let pipeline =
        glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())?.write()?;
    Ok(text)
}

fn causes(error: &(dyn Error + 'static)) -> String {
    std::iter::successors(Some(error), |&error| error.source()).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}

/// The place that a line of WGSL came from; else the entry point.
fn blame(artifact: &Artifact, line: Option<u32>) -> Span {
    let (spans, module) = (&artifact.reflection.line_spans, &artifact.reflection.module);
    let span = line.and_then(|line| spans.get((line as usize).checked_sub(1)?)).copied().unwrap_or(Span::NONE);
    span.or(module.functions[module.entry_points[0].function].span)
}
