//! Typed descriptor sets.

use slang_base::Map;
use slang_base::lists::*;
use slang_compiler::Target;
use slang_compiler::reflect::Shape;

use crate::emit::link::several;
use crate::emit::put;
use crate::emit::types::plain::described;
use crate::items::{Item, Key};
use crate::model::layouts::Layout;
use crate::model::{Count, Descriptor, Member};
use crate::names::upper_case;

/// The cases of `vk::DescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DescriptorType {
    Sampler,
    CombinedImageSampler,
    SampledImage,
    StorageImage,
    UniformTexelBuffer,
    StorageTexelBuffer,
    UniformBuffer,
    StorageBuffer,
    UniformBufferDynamic,
    StorageBufferDynamic,
    InputAttachment,
    AccelerationStructure,
}

impl DescriptorType {
    pub fn of(descriptor: &Descriptor) -> Self {
        match *descriptor {
            Descriptor::Uniform { is_dynamic: false, .. } => Self::UniformBuffer,
            Descriptor::Uniform { is_dynamic: true, .. } => Self::UniformBufferDynamic,
            Descriptor::Storage { is_dynamic: false, .. } => Self::StorageBuffer,
            Descriptor::Storage { is_dynamic: true, .. } => Self::StorageBufferDynamic,
            Descriptor::Texture { view, is_combined, .. } => match view.shape {
                Shape::Buffer => Self::UniformTexelBuffer,
                Shape::SubpassInput => Self::InputAttachment,
                _ if is_combined => Self::CombinedImageSampler,
                _ => Self::SampledImage,
            },
            Descriptor::StorageTexture { view, .. } if view.shape == Shape::Buffer => Self::StorageTexelBuffer,
            Descriptor::StorageTexture { .. } => Self::StorageImage,
            Descriptor::Sampler { .. } => Self::Sampler,
            Descriptor::AccelerationStructure => Self::AccelerationStructure,
        }
    }

    fn expression(self) -> String {
        let extension = if self == Self::AccelerationStructure { "_KHR" } else { "" };
        format!("vk::DescriptorType::{}{extension}", upper_case(&format!("{self:?}")))
    }
}

/// The Rust type that fills one descriptor.
fn given(descriptor: &Descriptor) -> String {
    match descriptor {
        Descriptor::Uniform { mirror, .. } => format!("support::BufferRange<{mirror}>"),
        Descriptor::Storage { element, header: None, .. } => format!("support::BufferRange<[{element}]>"),
        Descriptor::Storage { element, header: Some((header, _)), .. } => {
            format!("support::BufferRange<support::WithTail<{header}, {element}>>")
        }
        _ => match DescriptorType::of(descriptor) {
            DescriptorType::UniformTexelBuffer | DescriptorType::StorageTexelBuffer => "vk::BufferView",
            DescriptorType::CombinedImageSampler => "(support::Image, vk::Sampler)",
            DescriptorType::Sampler => "vk::Sampler",
            DescriptorType::AccelerationStructure => "vk::AccelerationStructureKHR",
            _ => "support::Image",
        }
        .into(),
    }
}

/// What the type of a member's field does not say.
fn note(descriptor: &Descriptor) -> Option<String> {
    let (view, texels) = match descriptor {
        Descriptor::StorageTexture { view, format: Some(format), .. } => (view, format!("{format:?}")),
        Descriptor::Texture { view, sample_type, .. } | Descriptor::StorageTexture { view, sample_type, .. } => {
            (view, format!("{sample_type:?}"))
        }
        _ => return None,
    };
    let samples = if view.is_multisampled { "multisampled " } else { "" };
    let layers = if view.is_array { " array" } else { "" };
    Some(format!("A {samples}`{:?}`{layers} view, with texels of {texels}.", view.shape))
}

/// The lines of a slice of `vk::DescriptorPoolSize`.
pub fn pool_sizes<'a>(members: impl IntoIterator<Item = &'a Member>) -> String {
    let mut counts = Map::default();
    for member in members {
        let count = counts.entry(DescriptorType::of(&member.descriptor)).or_insert(0_u32);
        *count = count.saturating_add(member.count.descriptors());
    }
    let line = |(ty, count): (&DescriptorType, _)| {
        format!("        vk::DescriptorPoolSize {{ ty: {}, descriptor_count: {count} }},\n", ty.expression())
    };
    counts.iter().mapped(line).concat()
}

/// The struct that a layout's set is filled with.
pub fn descriptors_key(layout: &Layout) -> Key {
    Key::of(&format!("descriptors of {}", layout.key))
}

pub fn items(layout: &Layout) -> Vec<Item> {
    let (descriptors, set) = (descriptors_key(layout), layout.key);
    let item = |key, suffix: &str, text| Item::new(key, layout.owner.clone(), format!("{}{suffix}", layout.stem), text);
    let mut fields = String::new();
    for member in &layout.members {
        fields += &described("    ", member.doc.as_deref(), &member.name);
        if let Some(note) = &note(&member.descriptor) {
            put!(fields, "    ///\n    /// {note}");
        }
        put!(fields, "    pub {}: {},", member.name, several(member.count, &given(&member.descriptor)));
    }
    let has_arrays = layout.members.iter().any(|member| member.count != Count::One);
    let (lifetime, any) = if has_arrays { ("<'a>", "<'_>") } else { ("", "") };
    let descriptors_text = format!(
        "/// What a `{set}` is filled with.\n#[derive(Clone, Copy, Debug)]\npub struct {descriptors}{lifetime} {{\n{fields}}}"
    );
    let mut bound = item(set, "Set", set_text(&layout.members, &format!("{descriptors}{any}"), set));
    bound.support_impls = format!(
        "impl support::DescriptorSet for {set} {{
    const LAYOUT: support::SetBindings = (Self::BINDINGS, Self::BINDING_FLAGS);

    fn from_raw(set: vk::DescriptorSet) -> Self {{
        Self(set)
    }}
}}
"
    );
    vec![item(descriptors, "Descriptors", descriptors_text), bound]
}

/// The methods that fill a part of an unbounded array, which is at `place` among the bindings.
fn partial_writes(member: &Member, place: usize) -> String {
    let (name, given) = (&member.name, given(&member.descriptor));
    let mut text = format!(
        "
    /// Writes the elements of `{name}` from `first` on, and leaves the rest.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    pub unsafe fn write_{name}(self, device: &ash::Device, first: u32, elements: &[{given}]) {{
        unsafe {{ support::write_descriptors(device, self.0, &Self::BINDINGS[{place}], first, elements) }}
    }}
"
    );
    if let Some(marker) = member.handle {
        text += &format!(
            "
    /// Writes one element of `{name}`, and gives its handle.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    pub unsafe fn put_{name}(self, device: &ash::Device, index: u32, element: {given}) -> support::DescriptorHandle<{marker}> {{
        unsafe {{ self.write_{name}(device, index, &[element]) }};
        support::DescriptorHandle::new(index)
    }}
"
        );
    }
    text
}

fn set_text(members: &[Member], descriptors: &str, set: Key) -> String {
    let mut bindings = String::new();
    let mut flags = String::new();
    let mut writes = String::new();
    let mut methods = String::new();
    for (place, member) in members.iter().enumerate() {
        let (name, number, count) = (&member.name, member.binding, member.count.descriptors());
        let (ty, stages) =
            (DescriptorType::of(&member.descriptor).expression(), super::stages(member.visibility(Target::SpirV)));
        put!(bindings, "        support::layout_binding({number}, {ty}, {count}, {stages}),");
        let flag = if member.count.is_unbounded() { "PARTIALLY_BOUND" } else { "empty()" };
        put!(flags, "        vk::DescriptorBindingFlags::{flag},");
        let given =
            if member.count == Count::One { format!("&[descriptors.{name}]") } else { format!("descriptors.{name}") };
        put!(writes, "            support::write_descriptors(device, self.0, &Self::BINDINGS[{place}], 0, {given});");
        if member.count.is_unbounded() {
            methods += &partial_writes(member, place);
        }
    }
    let pool_sizes = pool_sizes(members);
    format!(
        "/// A descriptor set that every pipeline with these parameters can use.
#[derive(Clone, Copy, Debug)]
pub struct {set}(pub vk::DescriptorSet);

impl {set} {{
    /// Each is visible to the stages that use it, in any of those pipelines.
    pub const BINDINGS: &'static [vk::DescriptorSetLayoutBinding<'static>] = &[
{bindings}    ];

    /// The flags of each of those.
    pub const BINDING_FLAGS: &'static [vk::DescriptorBindingFlags] = &[
{flags}    ];

    /// What one set takes from a pool.
    pub const POOL_SIZES: &'static [vk::DescriptorPoolSize] = &[
{pool_sizes}    ];

    /// Creates the layout.
    ///
    /// # Errors
    ///
    /// If the device is out of memory.
    pub fn create_layout(device: &ash::Device) -> ash::prelude::VkResult<vk::DescriptorSetLayout> {{
        support::create_set_layout(device, (Self::BINDINGS, Self::BINDING_FLAGS))
    }}

    /// Writes every descriptor.
    ///
    /// # Safety
    ///
    /// As `vkUpdateDescriptorSets`.
    pub unsafe fn write(self, device: &ash::Device, descriptors: {descriptors}) {{
        unsafe {{
{writes}        }}
    }}
{methods}}}"
    )
}
