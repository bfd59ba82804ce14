//! The glue that treats a file as one: a module, and one layout with the parameters of all its entry points.

use super::{c_string, dynamic_offsets, pushed_bytes, set_bindings, specialization, stages};
use crate::emit::link::{Glue, PipelineGroup, indented};
use crate::emit::put;
use crate::items::Key;
use crate::model::{Pushed, Stages};
use slang_base::lists::*;

pub fn add(glue: &mut Glue) {
    let shader = glue.unit.task.key("VulkanShader");
    for group in glue.groups(None) {
        if let Some(block) = glue.unit.item(group.group.block) {
            put!(block.text, "\nimpl {} {{\n{}}}", block.key, block_methods(&group, shader));
        }
    }
    if let Some(constants) = glue.shader.linkage.constants {
        let text = specialization_struct(glue, constants, glue.unit.task.key("Specialization"));
        glue.unit.define("Specialization", &|_| text.clone());
    }
    let file = glue.file_marker();
    let text = shader_type(glue, shader, file);
    glue.unit.define("VulkanShader", &|_| text.clone());
}

fn block_methods(group: &PipelineGroup, shader: Key) -> String {
    let (set, number, (parameter, offsets)) = (group.layout.key, group.group.set, dynamic_offsets(group));
    format!(
        "    /// Allocates a set for these parameters.
    ///
    /// # Errors
    ///
    /// If the pool is used up.
    ///
    /// # Safety
    ///
    /// As `vkAllocateDescriptorSets`.
    pub unsafe fn allocate(
        device: &ash::Device,
        pool: vk::DescriptorPool,
        shader: &{shader},
    ) -> ash::prelude::VkResult<{set}> {{
        unsafe {{ support::allocate_set(device, pool, shader.set_layouts[{number}]) }}
    }}

    /// Binds the set at its number.
    ///
    /// # Safety
    ///
    /// As `vkCmdBindDescriptorSets`.
    pub unsafe fn bind(
        device: &ash::Device,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        shader: &{shader},
        set: {set}{parameter},
    ) {{
        unsafe {{ device.cmd_bind_descriptor_sets(commands, point, shader.layout, {number}, &[set.0], {offsets}) }}
    }}
"
    )
}

fn specialization_struct(glue: &Glue, constants: Key, key: Key) -> String {
    let (entries, parts) = specialization(glue);
    let entries = indented(&indented(&entries));
    let mut writes = String::new();
    let mut size = 0;
    for (value, bytes) in glue.shader.interface.specialized.iter().zip(parts) {
        put!(writes, "        bytes[{size}..{}].copy_from_slice({bytes});", size + value.size);
        size += value.size;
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
    #[inline]
    fn from(constants: {constants}) -> Self {{
        let mut bytes = [0; {size}];
{writes}        Self(bytes)
    }}
}}"
    )
}

/// One range for all the file's push constants, or none.
fn push_constant_range(glue: &Glue) -> String {
    let entries = &glue.shader.linkage.entry_points;
    // Data that no stage reads is still given a range, so that pushing it stays valid.
    let readers = |pushed: &&Pushed| {
        if pushed.readers.is_empty() { (0..entries.len()).into_vec() } else { pushed.readers.clone() }
    };
    let pushed = glue.pushed(None);
    let flags = stages(pushed.iter().flat_map(readers).map(|entry| entries[entry].stage).collect::<Stages>());
    let range = |size| format!("vk::PushConstantRange {{ stage_flags: {flags}, offset: 0, size: {size} }}");
    pushed.iter().map(|pushed| pushed.bytes.end).max().map(range).unwrap_or_default()
}

fn push_method(pushed: &Pushed) -> String {
    let (Pushed { name, mirror, .. }, start, bytes) = (pushed, pushed.bytes.start, pushed_bytes(pushed));
    format!(
        "    /// Sets the push constants `{name}`.
    ///
    /// # Safety
    ///
    /// As `vkCmdPushConstants`.
    pub unsafe fn push_{name}(&self, device: &ash::Device, commands: vk::CommandBuffer, value: impl Into<{mirror}>) {{
        unsafe {{ self.push(device, commands, {start}, {bytes}) }}
    }}
"
    )
}

fn shader_type(glue: &Glue, key: Key, file: Key) -> String {
    let (sets, pushed) = (glue.sets(None), glue.pushed(None));
    let mut text = format!(
        "/// The shader module, and one pipeline layout for the whole file. Dropping it frees nothing.
pub type {key} = support::TypedVulkanShader<{file}, {}>;

impl support::SpirvFile for {file} {{
    const SPIRV: &[u32] = {};
",
        sets.len(),
        glue.code()
    );
    if !sets.is_empty() {
        put!(text, "    const SETS: &[support::SetBindings] = &[{}];", set_bindings(&sets));
    }
    if !pushed.is_empty() {
        put!(text, "    const PUSH_CONSTANT_RANGES: &[vk::PushConstantRange] = &[{}];", push_constant_range(glue));
        text += &format!("}}\n\nimpl {key} {{\n{}", pushed.into_iter().mapped(push_method).join("\n"));
    }
    text + "}"
}

/// The function that puts an entry point of a `VulkanShader` in a pipeline.
pub fn entry_point(glue: &Glue, entry: usize) -> String {
    let shader = glue.unit.task.key("VulkanShader");
    let name = c_string(&glue.shader.interface.stages[entry].name_in_code);
    format!(
        "
/// This stage of a pipeline that has the layout of the whole file.
pub fn stage_info(shader: &{shader}) -> vk::PipelineShaderStageCreateInfo<'static> {{
    support::stage_info(STAGE, shader.module, {name})
}}
"
    )
}
