//! The glue of one pipeline, and what each entry point needs to be drawn or dispatched.

use slang_base::lists::*;
use slang_compiler::Stage;

use super::{Version, bind_groups_struct, group_setter, groups, immediates, immediates_setter};
use crate::emit::link::{Glue, indented};
use crate::emit::put;
use crate::emit::variants::Choice;
use crate::items::Key;
use crate::model::{Attribute, VertexBuffer};
use crate::names::{Scope, pascal_case};

pub fn entry_point(version: Version, glue: &Glue, entry: usize) -> String {
    let entry = &glue.shader.linkage.entry_points[entry];
    match (entry.stage, entry.groups_need_constants) {
        (Stage::Vertex, _) => vertex_buffers(version, &entry.vertex_buffers),
        (Stage::Compute, Some(needs)) => dispatch(glue.shader.linkage.constants.filter(|_| needs)),
        _ => String::new(),
    }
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

fn vertex_buffer_layout(buffer: &VertexBuffer) -> String {
    let mut attributes = String::new();
    for Attribute { format, offset, location, .. } in &buffer.layout.attributes {
        let format = format!("format: wgpu::VertexFormat::{}", pascal_case(&format.name()));
        put!(
            attributes,
            "        wgpu::VertexAttribute {{ {format}, offset: {offset}, shader_location: {location} }},"
        );
    }
    format!(
        "wgpu::VertexBufferLayout {{
    array_stride: {},
    step_mode: wgpu::VertexStepMode::{},
    attributes: &[
{attributes}    ],
}}",
        buffer.layout.stride,
        if buffer.is_per_instance { "Instance" } else { "Vertex" }
    )
}

fn vertex_buffers(version: Version, buffers: &[VertexBuffer]) -> String {
    let mut text = String::from("\n/// The layout of each vertex buffer.\n");
    put!(text, "pub const VERTEX_BUFFERS: &[support::VertexBufferSlot] = &[");
    let mut parameters = String::new();
    let mut calls = String::new();
    for (index, buffer) in buffers.iter().enumerate() {
        text += &indented(&format!("{},\n", version.vertex_buffer_slot(&vertex_buffer_layout(buffer))));
        put!(parameters, "    {}: &'a support::ArrayBuffer<{}>,", buffer.name, buffer.mirror);
        put!(calls, "    pass.bind_vertices({index}, {}.raw_slice());", buffer.name);
    }
    put!(text, "];");
    if !buffers.is_empty() {
        put!(text, "\n/// Binds each vertex buffer to its slot.\npub fn set_vertex_buffers<'a>(");
        put!(text, "    pass: &mut impl support::DrawPass<'a>,\n{parameters}) {{\n{calls}}}");
    }
    text
}

pub fn pipeline(version: Version, glue: &mut Glue, pipeline: usize) -> (String, Choice) {
    let ty = format!("support::PipelineInfo<'static, {}, {}>", glue.kind(pipeline).0, glue.constants().0);
    let mut text =
        format!("\n{}\npub const PIPELINE: {ty} = {};\n", glue.about_pipeline(pipeline), info(glue, pipeline));

    let mut functions = Scope::default();
    functions.claim("set_vertex_buffers");
    let groups = glue.groups(Some(pipeline));
    for group in &groups {
        put!(text, "\npub use {} as {}Resources;", groups::resources_key(group.layout), group.alias);
        put!(text, "pub use {} as {}Group;", group.layout.key, group.alias);
        let name = functions.claim(&format!("set_{}", group.name));
        text += &format!("\n{}", group_setter(version, &name, group, &groups));
    }
    if !groups.is_empty() {
        text += &glue.once(pipeline, "BindGroups", &bind_groups_struct(version, "BindGroups", &groups));
    }
    let blocks = immediates(glue, Some(pipeline));
    for pushed in &blocks {
        let name = functions.claim(&format!("set_{}", pushed.name));
        text += &glue.once(pipeline, &name, &immediates_setter(&name, pushed, &blocks));
    }

    let module = glue.module_of(pipeline);
    for (entry, _) in glue.stages(Some(pipeline)).into_iter().filter(|(entry, _)| entry.module != module) {
        if !entry.vertex_buffers.is_empty() {
            put!(text, "\npub use {}::set_vertex_buffers;", entry.module);
        } else if entry.stage == Stage::Compute && entry.groups_need_constants.is_some() {
            put!(text, "\npub use {}::dispatch;", entry.module);
        }
    }
    let about = "The variant's pipeline for wgpu.".into();
    (text, Choice { method: glue.method_name(pipeline), ty, place: (module, Some("PIPELINE")), about })
}

fn info(glue: &Glue, pipeline: usize) -> String {
    let stages = glue.stages(Some(pipeline));
    let flag = |stage| super::stages([stage].into_iter().collect());
    let named = stages.iter().mapped(|(entry, used)| format!("({}, {:?})", flag(entry.stage), used.name_in_code));
    let vertex_buffers =
        glue.stage_of(pipeline, Stage::Vertex).map_or("&[]".into(), |it| format!("{}::VERTEX_BUFFERS", it.module));
    let topology = match stages.iter().find_map(|(_, used)| used.mesh_corners) {
        None => "None",
        Some(1) => "Some(wgpu::PrimitiveTopology::PointList)",
        Some(2) => "Some(wgpu::PrimitiveTopology::LineList)",
        Some(_) => "Some(wgpu::PrimitiveTopology::TriangleList)",
    };
    let overrides = match &*super::overrides(glue).join(", ") {
        "" => "support::no_overrides".into(),
        pairs => format!("|constants| [{pairs}].into()"),
    };
    format!(
        "support::PipelineInfo {{
    label: {label:?},
    wgsl: {code},
    module: None,
    cache: None,
    constants: {constants},
    stages: &[{stages}],
    groups: {groups},
    immediate_size: {immediate_size},
    vertex_buffers: {vertex_buffers},
    topology: {topology},
    features: FEATURES,
    limits: LIMITS,
    overrides: {overrides},
    kind: {kind},
}}",
        label = glue.label(Some(pipeline)),
        code = glue.code(),
        constants = glue.constants().1,
        stages = named.join(", "),
        groups = super::group_layouts(glue, Some(pipeline)),
        immediate_size = super::immediate_size(glue, Some(pipeline)),
        kind = glue.kind(pipeline).1,
    )
}
