//! Typed descriptor sets.

use slang_base::lists::*;
use slang_compiler::Target;
use slang_compiler::reflect::Shape;

use crate::emit::link::several;
use crate::emit::types::plain::described;
use crate::emit::{copy_impls, put};
use crate::items::{Item, Key};
use crate::model::layouts::Layout;
use crate::model::{Count, Descriptor, Member};
use crate::names::upper_case;

/// The cases of `vk::DescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq)]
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

/// The struct that a layout's set is filled with.
pub fn descriptors_key(layout: &Layout) -> Key {
    Key::of(&format!("descriptors of {}", layout.key))
}

pub fn items(layout: &Layout) -> Vec<Item> {
    let (descriptors, set, members) = (descriptors_key(layout), layout.key, &layout.members);
    let item = |key, suffix: &str, text| Item::new(key, layout.owner.clone(), format!("{}{suffix}", layout.stem), text);
    let has_arrays = members.iter().any(|member| member.count != Count::One);
    let mut text = format!(
        "/// A descriptor set that every pipeline with these parameters can use.
pub type {set} = support::TypedSet<{descriptors}{}>;
",
        if has_arrays { "<'static>" } else { "" }
    );
    let methods = members.iter().enumerate().filter_mapped(|(place, member)| partial_writes(member, place));
    if !methods.is_empty() {
        put!(text, "\nimpl {set} {{\n{}}}", methods.join("\n"));
    }
    let mut bound = item(set, "Set", text);
    bound.support_impls = format!(
        "impl support::DescriptorSet for {set} {{
    const LAYOUT: support::SetBindings = Self::LAYOUT;

    fn from_raw(set: vk::DescriptorSet) -> Self {{
        Self::from_raw(set)
    }}
}}
"
    );
    vec![item(descriptors, "Descriptors", descriptors_text(members, has_arrays, descriptors, set)), bound]
}

/// The methods that fill a part of an unbounded array, which is at `place` among the bindings.
fn partial_writes(member: &Member, place: usize) -> Option<String> {
    member.count.is_unbounded().then_some(())?;
    let (name, given) = (&member.name, given(&member.descriptor));
    let mut text = format!(
        "    /// Writes the elements of `{name}` from `first` on, and leaves the rest.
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
    Some(text)
}

fn descriptors_text(members: &[Member], has_arrays: bool, descriptors: Key, set: Key) -> String {
    let (mut fields, mut bindings, mut flags, mut values) = (String::new(), String::new(), String::new(), Vec::new());
    for member in members {
        let Member { name, doc, binding, count, descriptor, .. } = member;
        fields += &described("    ", doc.as_deref(), name);
        if let Some(note) = &note(descriptor) {
            put!(fields, "    ///\n    /// {note}");
        }
        put!(fields, "    pub {name}: {},", several(*count, &given(descriptor)));
        let (ty, stages) =
            (DescriptorType::of(descriptor).expression(), super::stages(member.visibility(Target::SpirV)));
        put!(bindings, "        support::layout_binding({binding}, {ty}, {}, {stages}),", count.descriptors());
        put!(
            flags,
            "        vk::DescriptorBindingFlags::{},",
            if count.is_unbounded() { "PARTIALLY_BOUND" } else { "empty()" }
        );
        values.push(format!("&self.{name}{}", if let Count::Exactly(_) = count { ".as_slice()" } else { "" }));
    }
    if members.iter().any(|member| member.count.is_unbounded()) {
        bindings += &format!("    ];\n    const FLAGS: &'static [vk::DescriptorBindingFlags] = &[\n{flags}");
    }
    let (lifetime, any) = if has_arrays { ("<'a>", "<'_>") } else { ("", "") };
    format!(
        "/// What a `{set}` is filled with.
#[derive(Debug)]
pub struct {descriptors}{lifetime} {{
{fields}}}

{}
impl support::SetDescriptors for {descriptors}{any} {{
    type Borrowing<'a> = {descriptors}{lifetime};
    const BINDINGS: &'static [vk::DescriptorSetLayoutBinding<'static>] = &[
{bindings}    ];

    #[inline]
    fn fields(&self, write: support::WriteFields<'_>) {{
        write(&[{}]);
    }}
}}",
        copy_impls(&format_args!("{descriptors}{any}")),
        values.join(", ")
    )
}
