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
        glue.define_for_all("BindGroups", &|name| bind_groups_struct(version, name, &groups));
    }
    let blocks = immediates(glue, None);
    for pushed in &blocks {
        glue.define_for_all(&format!("set_{}", pushed.name), &|name| immediates_setter(name, pushed, &blocks));
    }
}

pub fn add_shader(glue: &mut Glue) {
    let mut items =
        format!("    const LABEL: &str = {:?};\n    const WGSL: &str = {};\n", glue.label(None), glue.code());
    if !glue.placed.whole.is_empty() {
        put!(items, "    const GROUPS: &[&[wgpu::BindGroupLayoutEntry]] = {};", group_layouts(glue, None));
    }
    if let size @ 1.. = immediate_size(glue, None) {
        let stages = super::stages(glue.stages(None).iter().map(|(entry, _)| entry.stage).collect());
        put!(items, "    const IMMEDIATES: (u32, wgpu::ShaderStages) = ({size}, {stages});");
    }
    let (mut specialization, mut argument) = (String::new(), String::new());
    if let Some(constants) = glue.shader.linkage.constants {
        (specialization, argument) = (format!(", support::SpecializedBy<{constants}>"), format!("<{constants}>"));
        put!(items, "\n    #[inline]\n    fn overrides(constants: &{constants}) -> support::Overrides {{");
        put!(items, "        [{}].into()\n    }}", overrides(glue).join(", "));
    }
    let file = glue.file_marker();
    glue.unit.define("Shader", &|key| {
        format!(
            "/// The shader module, and one pipeline layout for the whole file.
pub type {key} = support::TypedShader<{file}{specialization}>;

impl support::WgslFile{argument} for {file} {{
{items}}}"
        )
    });
}

/// The function that puts an entry point of a `Shader` in a pipeline.
pub fn entry_point(glue: &Glue, entry: usize) -> String {
    let (shader, name) = (glue.unit.task.key("Shader"), &glue.shader.interface.stages[entry].name_in_code);
    let function = match glue.shader.linkage.entry_points[entry].stage {
        Stage::Vertex => format!(
            "(shader: &{shader}) -> wgpu::VertexState<'_> {{
    shader.vertex_state({name:?}, VERTEX_BUFFERS)"
        ),
        Stage::Fragment => format!(
            "<'a>(shader: &'a {shader}, targets: &'a support::ColorTargetStates) -> wgpu::FragmentState<'a> {{
    shader.fragment_state({name:?}, targets)"
        ),
        stage @ (Stage::Task | Stage::Mesh) => format!(
            "(shader: &{shader}) -> wgpu::{0}State<'_> {{
    let compilation_options = shader.compilation_options();
    wgpu::{0}State {{ module: &shader.module, entry_point: Some({name:?}), compilation_options }}",
            if stage == Stage::Task { "Task" } else { "Mesh" }
        ),
        _ => {
            return format!(
                "
/// Creates a pipeline that has the layout of the whole file.
pub fn pipeline(device: &wgpu::Device, shader: &{shader}) -> wgpu::ComputePipeline {{
    shader.compute_pipeline(device, NAME, {name:?})
}}
"
            );
        }
    };
    format!("\n/// This stage of a pipeline that has the layout of the whole file.\npub fn state{function}\n}}\n")
}
