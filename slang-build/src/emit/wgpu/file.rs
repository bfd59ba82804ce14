//! The glue that treats a file as one: a module, and one layout with the parameters of all its entry points.

use slang_compiler::Stage;

use super::{
    Version, bind_groups_struct, group_layouts, group_setter, immediate_size, immediates, immediates_setter, overrides,
};
use crate::emit::link::{Glue, indented};
use crate::emit::put;

pub fn add_groups(version: Version, glue: &mut Glue) {
    let groups = glue.groups(None);
    for group in &groups {
        if let Some(block) = glue.unit.item(group.group.block) {
            put!(block.text, "\nimpl {} {{\n{}}}", block.key, indented(&group_setter(version, "set", group, &groups)));
        }
    }
    if !groups.is_empty() {
        glue.unit.define("BindGroups", |key| bind_groups_struct(version, &key.to_string(), &groups, "the whole file"));
    }
    let blocks = immediates(glue, None);
    for pushed in &blocks {
        glue.unit.define(&format!("set_{}", pushed.name), |key| immediates_setter(&key.to_string(), pushed, &blocks));
    }
}

pub fn add_shader(glue: &mut Glue) {
    let (code, label) = (glue.code(), glue.label(None));
    let (layouts, immediate_size) = (group_layouts(glue, None), immediate_size(glue, None));
    let stages = super::stages(glue.stages(None).iter().map(|(entry, _)| entry.stage).collect());
    let overrides = overrides(glue);
    let (count, overrides) = (overrides.len(), overrides.join(", "));
    let [parameter, default, with_constants] =
        glue.shader.linkage.constants.map_or_else(Default::default, |constants| {
            let with_constants = format!(
                "
    /// As `new`, for pipelines that get these constants.
    pub fn with_constants(device: &wgpu::Device, constants: &{constants}) -> Self {{
        Self::from_wgsl(device, {code}, constants)
    }}
"
            );
            [format!(", constants: &{constants}"), format!(", &{constants}::DEFAULT"), with_constants]
        });
    glue.unit.define("Shader", |key| {
        format!(
            "/// The shader module, and one pipeline layout for the whole file.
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
        let label = {label:?};
        Self {{
            module: support::create_shader_module(device, label, wgsl),
            layout: support::create_pipeline_layout(device, label, {layouts}, {immediate_size}, {stages}),
            overrides: [{overrides}],
        }}
    }}

    /// The options for any of its stages.
    pub fn compilation_options(&self) -> wgpu::PipelineCompilationOptions<'_> {{
        support::compilation_options(&self.overrides)
    }}
}}"
        )
    });
}

/// The function that puts an entry point of a `Shader` in a pipeline.
pub fn entry_point(glue: &Glue, entry: usize) -> String {
    let shader = glue.unit.task.key("Shader");
    let stage = format!(
        "module: &shader.module,
        entry_point: Some({:?}),
        compilation_options: shader.compilation_options(),",
        glue.shader.interface.stages[entry].name_in_code
    );
    let state = |ty: &str, parameter: &str, field: &str| {
        format!(
            "
/// This stage of a pipeline that has the layout of the whole file.
pub fn state<'a>(shader: &'a {shader}{parameter}) -> wgpu::{ty}<'a> {{
    wgpu::{ty} {{
        {stage}{field}
    }}
}}
"
        )
    };
    match glue.shader.linkage.entry_points[entry].stage {
        Stage::Vertex => state("VertexState", "", "\n        buffers: VERTEX_BUFFERS,"),
        Stage::Fragment => {
            state("FragmentState", ", targets: &'a [Option<wgpu::ColorTargetState>]", "\n        targets,")
        }
        Stage::Task => state("TaskState", "", ""),
        Stage::Mesh => state("MeshState", "", ""),
        _ => format!(
            "
/// Creates a pipeline that has the layout of the whole file.
pub fn pipeline(device: &wgpu::Device, shader: &{shader}) -> wgpu::ComputePipeline {{
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {{
        label: Some(NAME),
        layout: Some(&shader.layout),
        {stage}
        cache: None,
    }})
}}
"
        ),
    }
}
