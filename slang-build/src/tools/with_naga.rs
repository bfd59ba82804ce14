//! Validates WGSL with naga, and translates it to GLSL ES.

use std::error::Error;

use naga::back::glsl;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use slang_compiler::{Blame, Shader};

use super::Refusal;
use crate::config::Target;
use crate::model::Artifact;

pub fn finish(shader: &Shader, artifact: &mut Artifact) -> Result<(), Refusal> {
    // Browsers want this directive, which naga does not know. GLSL ES has no waves, so there the refusal stands.
    if artifact.target == Target::Wgsl && shader.reflection().requirements.extensions.contains(&"subgroups") {
        return Ok(());
    }
    let wgsl = &artifact.texts[0];
    let refuse = |line: Option<u32>, cause: String| {
        Refusal(line.map_or(Blame::EntryPoint(0), Blame::WgslLine), format!("naga refuses this: {cause}"))
    };
    let module = naga::front::wgsl::parse_str(wgsl)
        .map_err(|error| refuse(error.location(wgsl).map(|at| at.line_number), causes(&error)))?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).map_err(|error| {
        // The spans lead from the function inwards.
        let innermost = error.spans().last().map(|(span, _)| span.location(wgsl).line_number);
        refuse(innermost, causes(error.as_inner()))
    })?;
    if artifact.target == Target::GlslEs {
        let translate = |(index, entry)| {
            let refuse =
                |cause| Refusal(Blame::EntryPoint(index), format!("GLSL ES 3.00 cannot express this: {cause}"));
            to_glsl(&module, &info, entry).map_err(|error| refuse(causes(&*error)))
        };
        artifact.texts = module.entry_points.iter().enumerate().map(translate).collect::<Result<_, _>>()?;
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
