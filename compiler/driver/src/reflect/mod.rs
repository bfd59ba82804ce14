//! What a host must know of a compiled shader, as plain data.
//!
//! [`Reflection::bindings`] is what the shader declares, and is the same whatever the code does.
//! [`EntryPoint::resources`] is what an entry point uses, with what the compiler has inferred of each. Sizes and
//! offsets are in bytes, for the target that the shader was compiled for.

mod describe;
mod entry_points;
mod parameters;
mod types;

pub(crate) use describe::describe;
pub use entry_points::{EntryPoint, Function, Varying, WorkgroupSide};
pub use parameters::{
    Attribute, Binding, Block, NamedConstant, Parameter, RustAttributes, SpecializationConstant, Value,
};
pub use slang_base::{Access, BufferKind, ImageFormat, Scalar, Stage, WeslPath};
pub use slang_codegen::usage::{
    AtomicKind, AtomicMemory, Capability, Count, Counts, Feature, MetalVersion, Operations, Resource, ResourceKind,
    ResourceUse, SampleType, StorageAccess,
};
pub use slang_ir::layout::Rules as LayoutRules;
pub use slang_ir::{Interpolation, Sampling, Shape, Slot, SystemValue};
pub use types::{BitField, Enum, EnumCase, EnumId, Field, Heap, Struct, StructId, Texture, Type};

use crate::Target;
use slang_base::lists::*;

/// Where something is declared, for [`Shader::file_of`](crate::Shader::file_of) and [`Blame`](crate::Blame).
///
/// All places are equal, so that reflections which differ only in where things are written are equal too.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place(pub(crate) slang_base::Span);

impl Eq for Place {}

impl PartialEq for Place {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The interface of one compiled shader. Index it with a [`StructId`] or an [`EnumId`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reflection {
    /// What the layouts and slots are for.
    pub target: Target,
    /// The global parameters as they are declared, used or not.
    pub parameters: Vec<Parameter>,
    /// All that a host binds or pushes, in one list: the resources within the parameters of the module and of its
    /// entry points, the buffers that gather their plain data, and any descriptor heaps that have bindings apart.
    pub bindings: Vec<Binding>,
    /// On Metal, where the host binds the table of the lengths of buffers, if the code may ask for one.
    pub buffer_lengths: Option<Slot>,
    /// The parameter blocks that those are in, each after any block around it.
    pub blocks: Vec<Block>,
    /// In the order of the request, or else of the source.
    pub entry_points: Vec<EntryPoint>,
    /// The functions that the code exports to a host on the CPU.
    pub functions: Vec<Function>,
    /// Whether the code has device pointers, through which it can reach any memory.
    pub has_pointers: bool,
    /// Each struct that the rest names, once for each layout that it has.
    pub structs: Vec<Struct>,
    /// Each enum of the shader and its imports.
    pub enums: Vec<Enum>,
    /// Each `static const` of the shader and its imports, outside functions and types.
    pub constants: Vec<NamedConstant>,
    /// The values that a host may set when it makes a pipeline.
    pub specialization_constants: Vec<SpecializationConstant>,
    /// What a device must have to load the code.
    pub requirements: Requirements,
}

/// What a device must have to load the code. An API judges a module whole, whichever entry point is then used.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Requirements {
    /// What the code does that not every device can, in no API's words.
    pub features: Vec<Feature>,
    /// SPIR-V's or GLSL's extensions, or WGSL's `enable`s.
    pub extensions: Vec<&'static str>,
    /// Empty for the other targets.
    pub spirv_capabilities: Vec<Capability>,
    /// Of SPIR-V 1; `None` for the other targets.
    pub spirv_minor_version: Option<u8>,
    /// The least that has all that the code uses; `None` for the other targets.
    pub metal_version: Option<MetalVersion>,
}

impl Reflection {
    /// The entry point of this name.
    pub fn entry_point(&self, name: &str) -> Option<&EntryPoint> {
        self.entry_points.iter().find(|entry| entry.name == name)
    }

    /// The binding with this [`Binding::name`].
    pub fn binding(&self, name: &str) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.name == name)
    }

    /// The place among the [`Self::bindings`] of what an entry point uses. Several may have one slot.
    pub fn binding_of(&self, used: &ResourceUse) -> Option<usize> {
        let mut fitting = (0..self.bindings.len()).filter(|&index| self.bindings[index].declares(&used.resource));
        fitting.clone().find(|&index| self.bindings[index].place.0 == used.declaration).or(fitting.next())
    }

    /// The struct that `ty` is, or that it holds if it is a buffer.
    pub fn struct_in(&self, ty: &Type) -> Option<&Struct> {
        match ty {
            Type::Struct(id) => Some(&self[*id]),
            Type::Buffer { element, .. } => self.struct_in(element),
            _ => None,
        }
    }

    /// A type in a few words, for messages.
    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Scalar(scalar) => scalar.name().into(),
            Type::Enum(id) => self[*id].name.clone(),
            Type::Vector { scalar, count } => format!("{}{count}", scalar.name()),
            Type::Matrix { scalar, rows, columns, .. } => format!("{}{rows}x{columns}", scalar.name()),
            Type::Array { element, length: Some(length), .. } => format!("{}[{length}]", self.type_name(element)),
            Type::Array { element, length: None, .. } => format!("{}[]", self.type_name(element)),
            Type::Struct(id) => self[*id].name.clone(),
            Type::Atomic(scalar) => format!("Atomic<{}>", scalar.name()),
            Type::Pointer { pointee, .. } => format!("{}*", self.type_name(pointee)),
            Type::Handle { resource, .. } => format!("DescriptorHandle<{}>", self.type_name(resource)),
            Type::Buffer { kind, access, element, .. } => {
                format!("{kind:?} buffer of {} ({access:?})", self.type_name(element))
            }
            Type::Texture(Texture { shape, scalar, access, .. }) => {
                format!("{shape:?} texture of {} ({access:?})", scalar.name())
            }
            Type::Sampler { comparison: false } => "SamplerState".into(),
            Type::Sampler { comparison: true } => "SamplerComparisonState".into(),
            Type::AccelerationStructure => "RaytracingAccelerationStructure".into(),
            Type::Opaque => "an opaque type".into(),
        }
    }
}

impl std::ops::Index<StructId> for Reflection {
    type Output = Struct;

    fn index(&self, id: StructId) -> &Struct {
        &self.structs[id.0]
    }
}

impl std::ops::Index<EnumId> for Reflection {
    type Output = Enum;

    fn index(&self, id: EnumId) -> &Enum {
        &self.enums[id.0]
    }
}
