//! Typed descriptor sets.

use slang_compiler::internal::base::Map;
use slang_compiler::internal::ir::{Access, BufferKind, Module, Shape, TypeKind};

use crate::emit::shader::Compiled;
use crate::emit::types::plain::described;
use crate::emit::{Generator, put};
use crate::items::{Key, Placeholder};
use crate::model::resources::{Count, Group, Resource, contents};

pub struct Sets {
    /// The number and type of each set.
    pub types: Vec<(u32, Key)>,
    /// The lines of a slice of `vk::DescriptorPoolSize`.
    pub pool_sizes: String,
}

/// A resource's `vk::DescriptorType`, and the Rust type that fills it.
type Descriptor = (&'static str, String);

fn pool_sizes<'a>(descriptors: impl Iterator<Item = (&'a Resource, &'a Descriptor)>) -> String {
    let mut counts = Map::default();
    for (resource, (ty, _)) in descriptors {
        let count = counts.entry(*ty).or_insert(0_u32);
        *count = count.saturating_add(resource.count.descriptors());
    }
    counts
        .iter()
        .map(|(ty, count)| {
            format!("        vk::DescriptorPoolSize {{ ty: vk::DescriptorType::{ty}, descriptor_count: {count} }},\n")
        })
        .collect()
}

impl Generator<'_> {
    pub(super) fn descriptor_sets(&mut self, compiled: &Compiled) -> Sets {
        let (mut types, mut all) = (Vec::new(), Vec::new());
        for group in &compiled.resources.groups {
            let descriptors: Vec<_> =
                group.resources.iter().map(|resource| self.descriptor(compiled.module, resource)).collect();
            let key = self.define_group(compiled.module, group, ["Descriptors", "Set"], |inputs, bound| {
                set_text(group, &descriptors, inputs, bound)
            });
            let offsets = descriptors.iter().filter(|(ty, _)| ty.ends_with("DYNAMIC")).count();
            let (parameter, argument) = if offsets == 0 {
                (String::new(), "[]")
            } else {
                (format!("\n        offsets: [u32; {offsets}],"), "offsets")
            };
            let shader = self.own_key("VulkanShader");
            let methods = format!(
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
    ) -> ash::prelude::VkResult<{key}> {{
        let layouts = [shader.set_layouts[Self::SET as usize]];
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        unsafe {{ device.allocate_descriptor_sets(&info) }}.map(|sets| {key}(sets[0]))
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
        set: {key},{parameter}
    ) {{
        unsafe {{ device.cmd_bind_descriptor_sets(commands, point, shader.layout, Self::SET, &[set.0], &{argument}) }}
    }}
"
            );
            self.extend_block(group, &methods);
            types.push((group.set(), key));
            all.extend(group.resources.iter().zip(descriptors));
        }
        Sets { types, pool_sizes: pool_sizes(all.iter().map(|(resource, descriptor)| (*resource, descriptor))) }
    }

    fn descriptor(&mut self, module: &Module, resource: &Resource) -> Descriptor {
        let (ty, value) = match resource.kind {
            TypeKind::Buffer(buffer) => {
                let (data, usage) = contents(buffer, resource.annotations.enumeration);
                let mirror = self.buffer_mirror(module, data, usage).map_or("u8".into(), |mirror| mirror.name);
                let is_uniform = matches!(buffer.kind, BufferKind::Constant | BufferKind::ParameterBlock);
                let types =
                    [["STORAGE_BUFFER", "STORAGE_BUFFER_DYNAMIC"], ["UNIFORM_BUFFER", "UNIFORM_BUFFER_DYNAMIC"]];
                let ty = types[usize::from(is_uniform)][usize::from(resource.annotations.rust.dynamic_offset)];
                return (
                    ty,
                    if is_uniform {
                        format!("support::BufferRange<{mirror}>")
                    } else {
                        format!("support::BufferRange<[{mirror}]>")
                    },
                );
            }
            TypeKind::Texture(texture) => match (texture.shape, texture.access == Access::Read) {
                (Shape::Buffer, true) => ("UNIFORM_TEXEL_BUFFER", "vk::BufferView"),
                (Shape::Buffer, false) => ("STORAGE_TEXEL_BUFFER", "vk::BufferView"),
                (Shape::SubpassInput, _) => ("INPUT_ATTACHMENT", "support::Image"),
                _ if texture.combined => ("COMBINED_IMAGE_SAMPLER", "(support::Image, vk::Sampler)"),
                (_, true) => ("SAMPLED_IMAGE", "support::Image"),
                (_, false) => ("STORAGE_IMAGE", "support::Image"),
            },
            TypeKind::Sampler { .. } => ("SAMPLER", "vk::Sampler"),
            _ => ("ACCELERATION_STRUCTURE_KHR", "vk::AccelerationStructureKHR"),
        };
        (ty, value.into())
    }
}

/// The method that fills a part of an unbounded array, which is at `place` among the bindings.
fn partial_write(name: &str, value: &str, place: usize) -> String {
    format!(
        "
    /// Writes the elements of `{name}` from `first` on, and leaves the rest.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    pub unsafe fn write_{name}(self, device: &ash::Device, first: u32, elements: &[{value}]) {{
        unsafe {{ support::write_descriptors(device, self.0, &Self::BINDINGS[{place}], first, elements) }}
    }}
"
    )
}

fn set_text(group: &Group, descriptors: &[Descriptor], inputs: Key, bound: Key) -> [String; 2] {
    let (mut fields, mut bindings, mut writes, mut flags) = (String::new(), String::new(), String::new(), Vec::new());
    let (mut slots, mut partial_writes) = (Vec::new(), String::new());
    for (index, (resource, (ty, value))) in group.resources.iter().zip(descriptors).enumerate() {
        let (name, count) = (&resource.name, resource.count);
        put!(fields, "{}    pub {name}: {},", described("    ", &resource.annotations, name), count.of(value));
        // Several declarations may view one binding.
        let place = slots.iter().position(|&slot| slot == resource.slot).unwrap_or(slots.len());
        let given = if count == Count::One { format!("&[descriptors.{name}]") } else { format!("descriptors.{name}") };
        put!(writes, "            support::write_descriptors(device, self.0, &Self::BINDINGS[{place}], 0, {given});");
        if matches!(count, Count::AtMost(_)) {
            partial_writes += &partial_write(name, value, place);
        }
        if place == slots.len() {
            slots.push(resource.slot);
            put!(
                bindings,
                "        support::layout_binding({}, vk::DescriptorType::{ty}, {}, {}),",
                resource.slot.index,
                count.descriptors(),
                Placeholder::VulkanStages(index)
            );
            flags.push(if matches!(count, Count::AtMost(_)) {
                "vk::DescriptorBindingFlags::PARTIALLY_BOUND"
            } else {
                "Default::default()"
            });
        }
    }
    let (lifetime, any) =
        if group.resources.iter().all(|resource| resource.count == Count::One) { ("", "") } else { ("<'a>", "<'_>") };
    let with_flags = match group.resources.iter().any(|resource| matches!(resource.count, Count::AtMost(_))) {
        true => format!(
            "
        let flags = [{}];
        let mut flags = vk::DescriptorSetLayoutBindingFlagsCreateInfo::default().binding_flags(&flags);
        let info = info.push_next(&mut flags);",
            flags.join(", ")
        ),
        false => String::new(),
    };
    let pool_sizes = pool_sizes(group.resources.iter().zip(descriptors));
    let inputs_text = format!(
        "/// What a `{bound}` is filled with.
#[derive(Clone, Copy, Debug)]
pub struct {inputs}{lifetime} {{
{fields}}}"
    );
    let bound_text = format!(
        "/// A descriptor set that every shader with these parameters can use.
#[derive(Clone, Copy, Debug)]
pub struct {bound}(pub vk::DescriptorSet);

impl {bound} {{
    /// Each is visible to the stages that use it, in any of those shaders.
    pub const BINDINGS: &'static [vk::DescriptorSetLayoutBinding<'static>] = &[
{bindings}    ];

    /// What one set takes from a pool.
    pub const POOL_SIZES: &'static [vk::DescriptorPoolSize] = &[
{pool_sizes}    ];

    /// Creates the layout.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    pub fn create_layout(device: &ash::Device) -> ash::prelude::VkResult<vk::DescriptorSetLayout> {{
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(Self::BINDINGS);{with_flags}
        unsafe {{ device.create_descriptor_set_layout(&info, None) }}
    }}

    /// Writes every descriptor.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    pub unsafe fn write(self, device: &ash::Device, descriptors: {inputs}{any}) {{
        unsafe {{
{writes}        }}
    }}
{partial_writes}}}"
    );
    [inputs_text, bound_text]
}
