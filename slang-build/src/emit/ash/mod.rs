//! Glue for ash: the shader module and its layouts, push constants, specialization, and each stage's create-info.

mod features;
mod sets;

use super::entry_points::Entry;
use super::shader::Compiled;
use super::{Generator, put};
use crate::emit::types::specialization::specialization_fields;
use crate::emit::types::vertices::Format;
use crate::items::Key;
use crate::model::{Stages, Use};

/// In the order of `Stage`.
const STAGE_FLAGS: [&str; 14] = [
    "VERTEX",
    "TESSELLATION_CONTROL",
    "TESSELLATION_EVALUATION",
    "GEOMETRY",
    "FRAGMENT",
    "COMPUTE",
    "TASK_EXT",
    "MESH_EXT",
    "RAYGEN_KHR",
    "INTERSECTION_KHR",
    "ANY_HIT_KHR",
    "CLOSEST_HIT_KHR",
    "MISS_KHR",
    "CALLABLE_KHR",
];

/// A slice of their flags.
pub fn stages(stages: Stages) -> String {
    let named = STAGE_FLAGS
        .iter()
        .enumerate()
        .filter(|(bit, _)| stages.0 >> bit & 1 == 1)
        .map(|(_, name)| format!("vk::ShaderStageFlags::{name}"));
    format!("&[{}]", named.collect::<Vec<_>>().join(", "))
}

fn format_name(format: Format) -> String {
    let channels: String =
        "RGBA".chars().take(format.count as usize).map(|channel| format!("{channel}{}", format.bits)).collect();
    format!(
        "{channels}_{}",
        if format.family == "float" { "SFLOAT".into() } else { format.family.to_ascii_uppercase() }
    )
}

impl Generator<'_> {
    pub(super) fn ash_glue(&mut self, compiled: &Compiled, entries: &mut [Entry]) {
        let sets = self.descriptor_sets(compiled);
        let (mut methods, mut push_size, mut push_stages) = (String::new(), 0, Stages::default());
        self.check_pushed(compiled);
        for pushed in compiled.resources.pushed.iter().filter(|pushed| !pushed.is_record) {
            let Some(mirror) = self.buffer_mirror(compiled.module, pushed.data, Use::Push) else { continue };
            // Data that no stage reads is still given a range, so that pushing it stays valid.
            let all = entries.iter().map(|entry| entry.entry.stage).collect();
            push_size = push_size.max(mirror.size);
            push_stages = push_stages.union(if pushed.stages.is_empty() { all } else { pushed.stages });
            methods += &format!(
                "
    /// Sets the push constants `{0}`.
    ///
    /// # Safety
    ///
    /// As `vkCmdPushConstants`.
    pub unsafe fn push_{0}(&self, device: &ash::Device, commands: vk::CommandBuffer, value: impl Into<{1}>) {{
        let stages = Self::PUSH_CONSTANT_RANGES[0].stage_flags;
        unsafe {{ device.cmd_push_constants(commands, self.layout, stages, {2}, &support::as_bytes(&value.into())[{2}..]) }}
    }}
",
                pushed.name, mirror.name, pushed.bytes.start
            );
        }
        let range = (push_size > 0).then(|| {
            format!(
                "vk::PushConstantRange {{ stage_flags: support::all_stages({}), offset: 0, size: {push_size} }}",
                stages(push_stages)
            )
        });
        self.vulkan_requirements(compiled, entries);
        self.specialization(compiled);
        let shader = self.define_own("VulkanShader", |_, key| {
            shader_struct(compiled, key, &sets, &range.unwrap_or_default(), &methods)
        });
        entries.iter_mut().for_each(|entry| entry_glue(entry, shader));
    }

    fn specialization(&mut self, compiled: &Compiled) {
        let Some(constants) = compiled.constants else { return };
        self.define_own("Specialization", |this, key| {
            let (mut entries, mut writes, mut size) = (String::new(), String::new(), 0);
            for (constant, name) in specialization_fields(compiled.module) {
                let (value, length) = this.constant_bytes(compiled.module, constant, &format!("constants.{name}"));
                let (id, end) = (constant.id, size + length);
                put!(
                    entries,
                    "        vk::SpecializationMapEntry {{ constant_id: {id}, offset: {size}, size: {length} }},"
                );
                put!(writes, "        bytes[{size}..{end}].copy_from_slice(support::as_bytes(&{value}));");
                size = end;
            }
            format!(
                "/// The `{constants}` as Vulkan reads them.
#[derive(Clone, Copy, Debug)]
pub struct {key}([u8; {size}]);

impl {key} {{
    /// Where each constant is in the data.
    pub const ENTRIES: &'static [vk::SpecializationMapEntry] = &[
{entries}    ];

    /// For a stage's `specialization_info`.
    pub fn info(&self) -> vk::SpecializationInfo<'_> {{
        vk::SpecializationInfo::default().map_entries(Self::ENTRIES).data(&self.0)
    }}
}}

impl From<{constants}> for {key} {{
    fn from(constants: {constants}) -> Self {{
        let mut bytes = [0; {size}];
{writes}        Self(bytes)
    }}
}}"
            )
        });
    }
}

fn shader_struct(compiled: &Compiled, key: Key, sets: &sets::Sets, range: &str, methods: &str) -> String {
    let (code, count) = (compiled.code, sets.types.iter().map(|(index, _)| index + 1).max().unwrap_or(0));
    let mut layouts = String::new();
    for index in 0..count {
        match sets.types.iter().find(|(own, _)| *own == index) {
            Some((_, set)) => put!(layouts, "            shader.set_layouts[{index}] = {set}::create_layout(device)?;"),
            None => put!(
                layouts,
                "            shader.set_layouts[{index}] = device.create_descriptor_set_layout(&Default::default(), None)?;"
            ),
        }
    }
    let pool_sizes = &sets.pool_sizes;
    format!(
        "/// The shader module and its layouts. Dropping it frees nothing.
#[derive(Clone, Copy, Debug)]
pub struct {key} {{
    /// Holds every entry point.
    pub module: vk::ShaderModule,
    /// By set number.
    pub set_layouts: [vk::DescriptorSetLayout; {count}],
    /// Fits every entry point.
    pub layout: vk::PipelineLayout,
}}

impl {key} {{
    /// What one of each descriptor set takes from a pool.
    pub const POOL_SIZES: &'static [vk::DescriptorPoolSize] = &[
{pool_sizes}    ];

    /// The push constants, as one range or none.
    pub const PUSH_CONSTANT_RANGES: &'static [vk::PushConstantRange] = &[{range}];

    /// Creates the module and its layouts.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    pub fn new(device: &ash::Device) -> ash::prelude::VkResult<Self> {{
        unsafe {{ Self::from_spirv(device, {code}) }}
    }}

    /// Takes other code, as from a hot reload.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    ///
    /// # Safety
    ///
    /// The code is valid SPIR-V with the same interface.
    pub unsafe fn from_spirv(device: &ash::Device, code: &[u32]) -> ash::prelude::VkResult<Self> {{
        let set_layouts = [vk::DescriptorSetLayout::null(); {count}];
        let mut shader = Self {{ module: Default::default(), set_layouts, layout: Default::default() }};
        let mut create = || unsafe {{
{layouts}            let info = vk::PipelineLayoutCreateInfo::default().push_constant_ranges(Self::PUSH_CONSTANT_RANGES);
            shader.layout = device.create_pipeline_layout(&info.set_layouts(&shader.set_layouts), None)?;
            let info = vk::ShaderModuleCreateInfo::default().code(code);
            shader.module = device.create_shader_module(&info, None)?;
            Ok(shader)
        }};
        create().inspect_err(|_| unsafe {{ shader.destroy(device) }})
    }}

    /// Frees the module and the layouts.
    ///
    /// # Safety
    ///
    /// They are not used again, through this value or a copy.
    pub unsafe fn destroy(self, device: &ash::Device) {{
        unsafe {{
            device.destroy_shader_module(self.module, None);
            device.destroy_pipeline_layout(self.layout, None);
            for layout in self.set_layouts {{
                device.destroy_descriptor_set_layout(layout, None);
            }}
        }}
    }}
{methods}}}"
    )
}

fn entry_glue(Entry { entry, vertex_buffers, text, .. }: &mut Entry, shader: Key) {
    let (flag, name) = (STAGE_FLAGS[entry.stage as usize], format!("{}\0", entry.name));
    *text += &format!(
        "
/// The stage.
pub const STAGE: vk::ShaderStageFlags = vk::ShaderStageFlags::{flag};

/// This stage of a pipeline.
pub fn stage_info(shader: &{shader}) -> vk::PipelineShaderStageCreateInfo<'static> {{
    let name = core::ffi::CStr::from_bytes_until_nul({name:?}.as_bytes()).unwrap_or_default();
    vk::PipelineShaderStageCreateInfo::default().stage(STAGE).module(shader.module).name(name)
}}
"
    );
    if entry.stage != slang_compiler::internal::ir::Stage::Vertex {
        return;
    }
    let (mut bindings, mut attributes) = (String::new(), String::new());
    for (index, buffer) in vertex_buffers.iter().enumerate() {
        let rate = if buffer.is_per_instance { "INSTANCE" } else { "VERTEX" };
        let stride = buffer.mirror.size;
        bindings += &format!(
            "    vk::VertexInputBindingDescription {{
        binding: {index},
        stride: {stride},
        input_rate: vk::VertexInputRate::{rate},
    }},
"
        );
        for attribute in &buffer.attributes {
            let (location, format, offset) = (attribute.location, format_name(attribute.format), attribute.offset);
            attributes += &format!(
                "    vk::VertexInputAttributeDescription {{
        location: {location},
        binding: {index},
        format: vk::Format::{format},
        offset: {offset},
    }},
"
            );
        }
    }
    *text += &format!(
        "
/// The vertex buffers.
pub const VERTEX_BINDINGS: &[vk::VertexInputBindingDescription] = &[
{bindings}];

/// The vertex attributes.
pub const VERTEX_ATTRIBUTES: &[vk::VertexInputAttributeDescription] = &[
{attributes}];

/// The vertex input of a pipeline.
pub fn vertex_input() -> vk::PipelineVertexInputStateCreateInfo<'static> {{
    vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(VERTEX_BINDINGS)
        .vertex_attribute_descriptions(VERTEX_ATTRIBUTES)
}}
"
    );
}
