//! The glue of one pipeline, and what each entry point needs to be drawn.

use slang_base::lists::*;
use slang_compiler::Stage;

use super::{c_string, dynamic_offsets, pushed_bytes, set_bindings, sets, specialization, stage_flag};
use crate::emit::link::{Glue, PipelineGroup, indented};
use crate::emit::put;
use crate::emit::variants::Choice;
use crate::model::{Attribute, EntryPoint, Family, Format, Pushed, Stages, VertexBuffer};
use crate::names::Scope;

/// The parameters that every function which records a command starts with.
const RECORDING: &str = "device: &ash::Device, commands: vk::CommandBuffer";

fn safety(command: &str) -> String {
    format!("///\n/// # Safety\n///\n/// As `{command}`.")
}

fn format_name(format: Format) -> String {
    let channels: String =
        "RGBA".chars().take(format.count as usize).mapped(|it| format!("{it}{}", format.bits)).concat();
    let family = if format.family == Family::Float { "SFLOAT".into() } else { format.family.name().to_uppercase() };
    format!("{channels}_{family}")
}

pub fn entry_point(entry: &EntryPoint) -> String {
    let stage = format!("\n/// The stage.\npub const STAGE: vk::ShaderStageFlags = {};\n", stage_flag(entry.stage));
    if entry.stage == Stage::Vertex { stage + &vertex_input(&entry.vertex_buffers) } else { stage }
}

fn vertex_input(buffers: &[VertexBuffer]) -> String {
    let mut bindings = String::new();
    let mut attributes = String::new();
    for (index, buffer) in buffers.iter().enumerate() {
        let rate =
            format!("input_rate: vk::VertexInputRate::{}", if buffer.is_per_instance { "INSTANCE" } else { "VERTEX" });
        put!(
            bindings,
            "    vk::VertexInputBindingDescription {{ binding: {index}, stride: {}, {rate} }},",
            buffer.layout.stride
        );
        for Attribute { location, offset, format, .. } in &buffer.layout.attributes {
            let fields = format!(
                "location: {location}, binding: {index}, format: vk::Format::{}, offset: {offset}",
                format_name(*format)
            );
            put!(attributes, "    vk::VertexInputAttributeDescription {{ {fields} }},");
        }
    }
    let mut text = format!(
        "
/// The vertex buffers.
pub const VERTEX_BINDINGS: &[vk::VertexInputBindingDescription] = &[
{bindings}];

/// The vertex attributes.
pub const VERTEX_ATTRIBUTES: &[vk::VertexInputAttributeDescription] = &[
{attributes}];

/// The vertex input of a pipeline.
pub fn vertex_input() -> vk::PipelineVertexInputStateCreateInfo<'static> {{
    support::vertex_input(VERTEX_BINDINGS, VERTEX_ATTRIBUTES)
}}
"
    );
    if !buffers.is_empty() {
        let each = |write: fn(&VertexBuffer) -> String| buffers.iter().mapped(write).join(", ");
        let parameters = each(|buffer| format!("{}: support::BufferRange<[{}]>", buffer.name, buffer.mirror));
        let (raw, offsets) =
            (each(|buffer| format!("{}.0.buffer", buffer.name)), each(|buffer| format!("{}.0.offset", buffer.name)));
        put!(text, "\n/// Binds each vertex buffer to its slot.\n{}", safety("vkCmdBindVertexBuffers"));
        put!(text, "pub unsafe fn bind_vertex_buffers({RECORDING}, {parameters}) {{");
        put!(text, "    unsafe {{ device.cmd_bind_vertex_buffers(commands, 0, &[{raw}], &[{offsets}]) }}\n}}");
    }
    text
}

pub fn pipeline(glue: &mut Glue, pipeline: usize) -> (String, Choice) {
    let ty = format!("support::VulkanPipelineInfo<'static, {}, {}>", glue.kind(pipeline).0, glue.constants().0);
    let mut text =
        format!("\n{}\npub const VULKAN_PIPELINE: {ty} = {};\n", glue.about_pipeline(pipeline), info(glue, pipeline));

    let mut functions = Scope::default();
    functions.claim("bind_vertex_buffers");
    let groups = glue.groups(Some(pipeline));
    for group in &groups {
        put!(text, "\npub use {} as {}Descriptors;", sets::descriptors_key(group.layout), group.alias);
        put!(text, "pub use {} as {}Set;", group.layout.key, group.alias);
        let name = functions.claim(&format!("bind_{}", group.name));
        text += &glue.once(pipeline, &name, &set_binder(&name, group));
    }
    if !groups.is_empty() {
        text += &glue.once(pipeline, "DescriptorSets", &sets_struct(&groups));
    }
    for pushed in glue.pushed(Some(pipeline)) {
        text += &glue.once(pipeline, &format!("push_{}", pushed.name), &pusher(pushed));
    }

    let module = glue.module_of(pipeline);
    if let Some(vertex) =
        glue.stage_of(pipeline, Stage::Vertex).filter(|it| it.module != module && !it.vertex_buffers.is_empty())
    {
        put!(text, "\npub use {}::bind_vertex_buffers;", vertex.module);
    }
    let (method, about) = (format!("{}_vulkan", glue.method_name(pipeline)), "The variant's pipeline for ash.".into());
    (text, Choice { method, ty, place: (module, Some("VULKAN_PIPELINE")), about })
}

fn set_binder(function: &str, group: &PipelineGroup) -> String {
    let (parameter, offsets) = dynamic_offsets(group);
    format!(
        "/// Binds `{}` at its number.
{}
pub unsafe fn {function}({RECORDING}, pipeline: &support::VulkanPipeline, set: {}{parameter}) {{
    unsafe {{ pipeline.bind_set(device, commands, {}, set.0, {offsets}) }}
}}
",
        group.name,
        safety("vkCmdBindDescriptorSets"),
        group.layout.key,
        group.group.set
    )
}

fn pusher(pushed: &Pushed) -> String {
    let Pushed { name, mirror, .. } = pushed;
    format!(
        "/// Sets the push constants `{name}`.
{}
pub unsafe fn push_{name}({RECORDING}, pipeline: &support::VulkanPipeline, value: impl Into<{mirror}>) {{
    unsafe {{ pipeline.push(device, commands, {}, {}) }}
}}
",
        safety("vkCmdPushConstants"),
        pushed.bytes.start,
        pushed_bytes(pushed)
    )
}

fn sets_struct(groups: &[PipelineGroup]) -> String {
    let about = "/// Every descriptor set of the pipeline.";
    if PipelineGroup::are_globals_alone(groups) {
        return format!("{about}\npub type DescriptorSets = support::GlobalsAloneSets<{}>;\n", groups[0].layout.key);
    }
    let mut fields = String::new();
    let mut calls = String::new();
    for group in groups {
        let (name, key, set) = (&group.name, group.layout.key, group.group.set);
        match group.dynamic_offsets() {
            0 => {
                put!(fields, "    /// Set {set}.\n    pub {name}: {key},");
                put!(calls, "            pipeline.bind_set(device, commands, {set}, self.{name}.0, &[]);");
            }
            count => {
                put!(fields, "    /// Set {set}, and its dynamic offsets.\n    pub {name}: ({key}, [u32; {count}]),");
                put!(calls, "            pipeline.bind_set(device, commands, {set}, self.{name}.0.0, &self.{name}.1);");
            }
        }
    }
    format!(
        "{about}
#[derive(Clone, Copy, Debug)]
pub struct DescriptorSets {{
{fields}}}

impl DescriptorSets {{
    /// Binds each set at its number.
{}    pub unsafe fn bind(&self, {RECORDING}, pipeline: &support::VulkanPipeline) {{
        unsafe {{
{calls}        }}
    }}
}}
",
        indented(&safety("vkCmdBindDescriptorSets"))
    )
}

/// One range for all the push constants that the pipeline reads.
fn push_constants(glue: &Glue, pipeline: usize) -> Option<String> {
    let pushed = glue.pushed(Some(pipeline));
    let (start, end) = (pushed.iter().map(|it| it.bytes.start).min()?, pushed.iter().map(|it| it.bytes.end).max()?);
    let readers =
        glue.pipeline(pipeline).stages.iter().filter(|stage| pushed.iter().any(|it| it.readers.contains(stage)));
    let flags = super::stages(readers.map(|&entry| glue.shader.linkage.entry_points[entry].stage).collect::<Stages>());
    Some(format!("Some(vk::PushConstantRange {{ stage_flags: {flags}, offset: {start}, size: {} }})", end - start))
}

fn info(glue: &Glue, pipeline: usize) -> String {
    let stages = glue.stages(Some(pipeline));
    let named =
        stages.iter().map(|(entry, used)| format!("({}, {})", stage_flag(entry.stage), c_string(&used.name_in_code)));
    let of_vertex =
        |name| glue.stage_of(pipeline, Stage::Vertex).map_or("&[]".into(), |it| format!("{}::{name}", it.module));
    let bind_point = match stages[0].0.stage {
        Stage::Compute => "COMPUTE",
        stage if stage.is_ray_tracing() => "RAY_TRACING_KHR",
        _ => "GRAPHICS",
    };
    let (entries, parts) = specialization(glue);
    let specialization = match parts.is_empty() {
        true => "(&[], support::no_specialization)".into(),
        false => format!(
            "(\n        &[\n{}        ],\n        |constants| [{}].concat(),\n    )",
            indented(&indented(&indented(&entries))),
            parts.join(", ")
        ),
    };
    format!(
        "support::VulkanPipelineInfo {{
    spirv: {code},
    cache: vk::PipelineCache::null(),
    constants: {constants},
    stages: &[{stages}],
    sets: &[{sets}],
    push_constants: {push_constants},
    vertex_bindings: {bindings},
    vertex_attributes: {attributes},
    needs: VULKAN_NEEDS,
    bind_point: vk::PipelineBindPoint::{bind_point},
    specialization: {specialization},
    kind: {kind},
}}",
        code = glue.code(),
        constants = glue.constants().1,
        stages = named.into_vec().join(", "),
        sets = set_bindings(&glue.sets(Some(pipeline))),
        push_constants = push_constants(glue, pipeline).unwrap_or("None".into()),
        bindings = of_vertex("VERTEX_BINDINGS"),
        attributes = of_vertex("VERTEX_ATTRIBUTES"),
        kind = glue.kind(pipeline).1,
    )
}
