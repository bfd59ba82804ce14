//! All that linking needs of one shader, beside its items.

use slang_compiler::Stage;

use crate::items::Key;
use crate::stored::{stored, stored_as_word};

#[derive(Default)]
pub struct Linkage {
    pub entry_points: Vec<EntryPoint>,
    /// The struct of specialization constants, if there are any.
    pub constants: Option<Key>,
    /// One for each target that has glue.
    #[cfg(any(feature = "ash", feature = "wgpu"))]
    pub interfaces: Vec<super::Interface>,
    #[cfg(feature = "bevy")]
    pub bevy: Option<BevyBlock>,
}
stored! {
    struct Linkage {
        entry_points, constants,
        #[cfg(any(feature = "ash", feature = "wgpu"))] interfaces,
        #[cfg(feature = "bevy")] bevy
    }
}

/// The parts of the struct that Bevy's glue makes of a parameter block. Variants with the same key can share one.
#[cfg(feature = "bevy")]
pub struct BevyBlock {
    pub key: Key,
    pub name: String,
    /// Its comment and its derives.
    pub head: String,
    /// Its fields, and their defaults.
    pub declared: String,
    pub defaults: String,
    /// A name that no field has.
    pub variant_field: String,
    /// Those items of the trait `Block` that are the same for all variants.
    pub methods: String,
    /// The kind of material, and the fields that hold its settings.
    pub role: String,
    /// Its kernels and its vertex attributes.
    pub own_items: String,
}
#[cfg(feature = "bevy")]
stored! { struct BevyBlock { key, name, head, declared, defaults, variant_field, methods, role, own_items } }

impl Linkage {
    /// The descriptor heaps of each interface that has any.
    pub fn heaps(&self) -> Vec<Vec<String>> {
        let mut all = Vec::new();
        #[cfg(any(feature = "ash", feature = "wgpu"))]
        for interface in &self.interfaces {
            if !interface.heaps.is_empty() {
                all.push(interface.heaps.clone());
            }
        }
        all
    }

    #[cfg(any(feature = "ash", feature = "wgpu"))]
    pub fn interface(&self, target: slang_compiler::Target) -> Option<&super::Interface> {
        self.interfaces.iter().find(|interface| interface.target == target)
    }
}

/// What is the same of an entry point on every target.
pub struct EntryPoint {
    pub name: String,
    pub stage: Stage,
    /// The item that is its module.
    pub module: Key,
    pub vertex_buffers: Vec<VertexBuffer>,
    /// `Some` if it has the function `groups_for`, and true if that takes the constants.
    pub groups_need_constants: Option<bool>,
    /// What HLSL calls each location of its inputs.
    pub semantics: Vec<(u32, (String, u32))>,
}
stored! { struct EntryPoint { name, stage, module, vertex_buffers, groups_need_constants, semantics } }
stored_as_word! { Stage: |stage| stage.name().into(), Stage::from_name; }

pub struct VertexBuffer {
    /// In snake case.
    pub name: String,
    pub mirror: Key,
    pub is_per_instance: bool,
    pub layout: VertexLayout,
    /// The mirror that its struct has in a storage buffer, if attributes can be read from that.
    pub as_storage: Option<(Key, VertexLayout)>,
}
stored! { struct VertexBuffer { name, mirror, is_per_instance, layout, as_storage } }

pub struct VertexLayout {
    pub stride: u32,
    pub attributes: Vec<Attribute>,
}
stored! { struct VertexLayout { stride, attributes } }

#[derive(Clone)]
pub struct Attribute {
    pub name: String,
    pub location: u32,
    pub offset: u32,
    pub format: Format,
}
stored! { struct Attribute { name, location, offset, format } }

/// How the bits of a vertex attribute are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Float,
    Uint,
    Sint,
    Unorm,
    Snorm,
}
stored! { enum Family { Float, Uint, Sint, Unorm, Snorm } }

impl Family {
    pub fn name(self) -> &'static str {
        ["float", "uint", "sint", "unorm", "snorm"][self as usize]
    }
}

/// A vertex format such as `unorm8x4`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    pub family: Family,
    pub bits: u32,
    pub count: u32,
}
stored! { struct Format { family, bits, count } }

impl Format {
    pub fn name(self) -> String {
        let count = if self.count == 1 { String::new() } else { format!("x{}", self.count) };
        format!("{}{}{count}", self.family.name(), self.bits)
    }

    pub fn size(self) -> u32 {
        self.bits / 8 * self.count
    }
}
