//! Glue for wgpu: the shader module and its layout, and what each entry point needs to be drawn or dispatched.

mod features;
mod groups;

use slang_compiler::internal::ir::{Stage, Type};
use slang_compiler::internal::usage::Feature;

use super::entry_points::Entry;
use super::shader::Compiled;
use super::{Generator, put};
use crate::config::Target;
use crate::emit::types::specialization::specialization_fields;
use crate::items::Key;
use crate::model::{BindingUse, Stages, Use};
use crate::names::pascal_case;

pub fn check_version(version: u32) -> Result<(), String> {
    match version {
        30..=31 => Ok(()),
        _ => Err(format!("there is glue for wgpu 30 and 31, not for {version}")),
    }
}

/// An unfilterable binding takes every float format, so it is the choice unless some shader samples the texture.
pub fn float_sample_type(used: BindingUse) -> &'static str {
    match used {
        BindingUse { is_compared: true, .. } => "Depth",
        BindingUse { is_sampled: true, .. } => "Float { filterable: true }",
        _ => "Float { filterable: false }",
    }
}

/// A constant expression.
pub fn stages(stages: Stages) -> String {
    let known = [
        (Stage::Vertex, "VERTEX"),
        (Stage::Fragment, "FRAGMENT"),
        (Stage::Compute, "COMPUTE"),
        (Stage::Task, "TASK"),
        (Stage::Mesh, "MESH"),
    ];
    let named =
        known.iter().filter(|(stage, _)| stages.has(*stage)).map(|(_, name)| format!("wgpu::ShaderStages::{name}"));
    named.reduce(|all, next| format!("{all}.union({next})")).unwrap_or_else(|| "wgpu::ShaderStages::NONE".into())
}

impl Generator<'_> {
    pub(super) fn wgpu_glue(&mut self, compiled: &Compiled, entries: &mut [Entry]) {
        let groups = self.bind_groups(compiled);
        self.check_pushed(compiled);
        let mut immediate_size = 0;
        let is_in_code = compiled.requirements().features.has(Feature::PushConstants);
        for pushed in compiled.resources.pushed.iter().filter(|_| is_in_code) {
            let Some(mirror) = self.buffer_mirror(compiled.module, pushed.data, Use::Push) else { continue };
            immediate_size = immediate_size.max(mirror.size);
            self.define_own(&format!("set_{}", pushed.name), |_, key| {
                format!(
                    "/// Sets the immediate data `{}`.
pub fn {key}(pass: &mut impl support::Pass, value: impl Into<{}>) {{
    pass.push({start}, &support::as_bytes(&value.into())[{start}..]);
}}",
                    pushed.name,
                    mirror.name,
                    start = pushed.bytes.start
                )
            });
        }
        let features = features::required(compiled, entries);
        let features = self.define_own("FEATURES", |_, key| {
            format!("/// What the device must be opened with.\npub const {key}: wgpu::Features = {features};")
        });
        let shader = self.define_own("Shader", |this, key| this.shader_struct(compiled, key, &groups, immediate_size));
        for (index, entry) in entries.iter_mut().enumerate() {
            let mut attributes = entry.vertex_buffers.iter().flat_map(|buffer| &buffer.attributes);
            if let Some(wide) = attributes.find(|it| it.format.bits == 64 && it.format.family != "float") {
                let message = format!("wgpu has no vertex format for the 64-bit integers of `{}`", wide.name);
                self.error(compiled.module.functions[compiled.module.entry_points[index].function].span, message);
            }
            entry.add_requirement("FEATURES", "wgpu::Features", features);
            entry_glue(entry, shader);
        }
    }

    /// An entry of `PipelineCompilationOptions::constants` for each override in the code; wgpu refuses any other.
    fn overrides(&mut self, compiled: &Compiled) -> Vec<String> {
        let mut overrides = Vec::new();
        for (constant, name) in specialization_fields(compiled.module) {
            let data = Self::constant_data(compiled.module, constant);
            let is_enum = data.enumeration.and_then(|id| self.enumeration(compiled.module, id)).is_some();
            let raw = if is_enum { ".to_raw()" } else { "" };
            let number = if data.ty == Type::BOOL { " as u8" } else { "" };
            if compiled.requirements().constants.contains(&constant.id) {
                overrides.push(format!("(\"{}\", constants.{name}{raw}{number} as f64)", constant.id));
            }
        }
        overrides
    }

    /// `groups` has the index and type of each bind group.
    fn shader_struct(&mut self, compiled: &Compiled, key: Key, groups: &[(u32, Key)], immediate_size: u32) -> String {
        let mut layouts = String::new();
        for index in 0..groups.iter().map(|(index, _)| index + 1).max().unwrap_or(0) {
            match groups.iter().find(|(own, _)| *own == index) {
                Some((_, group)) => put!(layouts, "                    Some(&{group}::layout(device)),"),
                None => put!(layouts, "                    None,"),
            }
        }
        let (code, label) = (compiled.code, format!("Some({:?})", self.task.path.file_stem().unwrap_or_default()));
        let overrides = self.overrides(compiled);
        let (count, overrides) = (overrides.len(), overrides.join(", "));
        let [parameter, default, with_constants] = compiled.constants.map_or_else(Default::default, |constants| {
            let with_constants = format!(
                "
    /// As `new`, for pipelines that get these constants.
    pub fn with_constants(device: &wgpu::Device, constants: &{constants}) -> Self {{
        Self::from_wgsl(device, {code}, constants)
    }}
"
            );
            [format!(", constants: &{constants}"), format!(", &{constants}::default()"), with_constants]
        });
        format!(
            "/// The shader module and its pipeline layout.
#[derive(Clone, Debug)]
pub struct {key} {{
    /// Holds every entry point.
    pub module: wgpu::ShaderModule,
    /// Fits every entry point.
    pub layout: wgpu::PipelineLayout,
    overrides: [(&'static str, f64); {count}],
}}

impl {key} {{
    /// Creates the module and its layout.
    pub fn new(device: &wgpu::Device) -> Self {{
        Self::from_wgsl(device, {code}{default})
    }}
{with_constants}
    /// Takes other code with the same interface, as from a hot reload.
    pub fn from_wgsl(device: &wgpu::Device, wgsl: &str{parameter}) -> Self {{
        let source = wgpu::ShaderSource::Wgsl(wgsl.into());
        Self {{
            module: device.create_shader_module(wgpu::ShaderModuleDescriptor {{ label: {label}, source }}),
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {{
                label: {label},
                bind_group_layouts: &[
{layouts}                ],
                immediate_size: {immediate_size},
            }}),
            overrides: [{overrides}],
        }}
    }}

    /// The options for any of its stages.
    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {{
        wgpu::PipelineCompilationOptions {{ constants: &self.overrides, ..Default::default() }}
    }}
}}"
        )
    }
}

fn entry_glue(entry: &mut Entry, shader: Key) {
    let name = if entry.renamed_in.contains(&Target::Wgsl) { "WGSL_NAME" } else { "NAME" };
    let stage = format!(
        "module: &shader.module,
        entry_point: Some({name}),
        compilation_options: shader.compilation_options(),"
    );
    let state = |ty: &str, parameter: &str, field: &str| {
        format!(
            "
/// This stage of a pipeline.
pub fn state<'a>(shader: &'a {shader}{parameter}) -> wgpu::{ty}<'a> {{
    wgpu::{ty} {{
        {stage}{field}
    }}
}}
"
        )
    };
    let text = match entry.entry.stage {
        Stage::Vertex => {
            vertex_buffers(entry);
            state("VertexState", "", "\n        buffers: VERTEX_BUFFERS,")
        }
        Stage::Fragment => {
            state("FragmentState", ", targets: &'a [Option<wgpu::ColorTargetState>]", "\n        targets,")
        }
        Stage::Task => state("TaskState", "", ""),
        Stage::Mesh => state("MeshState", "", ""),
        Stage::Compute => compute_pipeline(shader, &stage) + &entry.groups_need.map(dispatch).unwrap_or_default(),
        _ => String::new(),
    };
    entry.text += &text;
}

fn compute_pipeline(shader: Key, stage: &str) -> String {
    format!(
        "
/// Creates the pipeline.
pub fn pipeline(device: &wgpu::Device, shader: &{shader}) -> wgpu::ComputePipeline {{
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {{
        label: Some(NAME),
        layout: Some(&shader.layout),
        {stage}
        cache: None,
    }})
}}
"
    )
}

/// `constants` is given if the size of a workgroup depends on them.
fn dispatch(constants: Option<Key>) -> String {
    let (parameter, argument) =
        constants.map_or_else(Default::default, |key| (format!(", constants: &{key}"), ", constants"));
    format!(
        "
/// Dispatches enough workgroups to run at least `threads`.
pub fn dispatch(pass: &mut wgpu::ComputePass<'_>, threads: [u32; 3]{parameter}) {{
    let [x, y, z] = groups_for(threads{argument});
    pass.dispatch_workgroups(x, y, z);
}}
"
    )
}

fn vertex_buffers(Entry { text, vertex_buffers, .. }: &mut Entry) {
    put!(
        text,
        "
/// The layout of each vertex buffer.
pub const VERTEX_BUFFERS: &[Option<wgpu::VertexBufferLayout<'static>>] = &["
    );
    let (mut parameters, mut calls) = (String::new(), String::new());
    for (index, buffer) in vertex_buffers.iter().enumerate() {
        put!(text, "    Some(wgpu::VertexBufferLayout {{\n        array_stride: {},", buffer.mirror.size);
        put!(
            text,
            "        step_mode: wgpu::VertexStepMode::{},\n        attributes: &[",
            if buffer.is_per_instance { "Instance" } else { "Vertex" }
        );
        for attribute in &buffer.attributes {
            let (format, offset, location) =
                (pascal_case(&attribute.format.name()), attribute.offset, attribute.location);
            put!(
                text,
                "            wgpu::VertexAttribute {{
                format: wgpu::VertexFormat::{format},
                offset: {offset},
                shader_location: {location},
            }},"
            );
        }
        put!(text, "        ],\n    }}),");
        put!(parameters, "    {}: &support::ArrayBuffer<{}>,", buffer.name, buffer.mirror.name);
        put!(calls, "    pass.set_vertex_buffer({index}, {}.raw().slice(..));", buffer.name);
    }
    put!(text, "];");
    if !calls.is_empty() {
        put!(
            text,
            "
/// Binds each vertex buffer to its slot.
pub fn set_vertex_buffers(
    pass: &mut wgpu::RenderPass<'_>,
{parameters}) {{
{calls}}}"
        );
    }
}
