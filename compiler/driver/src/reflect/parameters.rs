//! What a host supplies, and the values that it may want to know.

use super::{Count, Heap, Place, Resource, ResourceKind, Slot, Stage, Type};

/// A parameter of the module or of a function, as it is declared.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// As the source has it.
    pub name: String,
    /// The module that declares it.
    pub module: Option<String>,
    /// Its type.
    pub ty: Type,
    /// Its size, with the padding that it would have in an array.
    pub stride: u32,
    /// Whether it is `out`, `inout` or `ref`.
    pub is_written: bool,
    /// Its own.
    pub rust: RustAttributes,
    /// Where it is declared.
    pub place: Place,
    /// The user's own.
    pub attributes: Vec<Attribute>,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// One resource, one array of them, or one block of push constants.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Binding {
    /// The names that lead to it, with dots between: `material.albedo`, or `blur.source` for a parameter of the entry
    /// point `blur`. Loose plain data is in `$globals` and `blur.$uniforms`, and a descriptor heap is `$heap.KIND`.
    pub name: String,
    /// The type of one resource. For a parameter block, this binding is the buffer of its plain data.
    pub ty: Type,
    /// How many there are.
    pub count: Count,
    /// Its binding and set, register and space, or Metal index. `None` for push constants and shader records.
    pub slot: Option<Slot>,
    /// That of a combined texture's sampler where the target splits them, or of a buffer's counter.
    pub second_slot: Option<Slot>,
    /// Its own, and those of the declarations around it.
    pub rust: RustAttributes,
    /// The names of its parameter, and of the fields that lead to it. Empty for loose plain data and for a heap.
    pub path: Vec<String>,
    /// The place among the entry points of the one whose parameter it is.
    pub entry_point: Option<usize>,
    /// The place among the [`Reflection::blocks`](super::Reflection::blocks) of the innermost that holds it.
    pub block: Option<usize>,
    /// What it is, if it is a descriptor heap.
    pub heap: Option<Heap>,
    /// The documentation comment of the innermost declaration.
    pub doc: Option<String>,
    /// Where its parameter is declared.
    pub place: Place,
}

impl Binding {
    /// Whether the code's `resource` can be this binding. Direct3D and Metal number each kind of resource apart.
    pub fn declares(&self, resource: &Resource) -> bool {
        let is_same_kind = match (resource.kind, &self.ty) {
            (ResourceKind::UniformBuffer { .. } | ResourceKind::StorageBuffer { .. }, Type::Buffer { .. })
            | (ResourceKind::SampledTexture { .. } | ResourceKind::StorageTexture { .. }, Type::Texture(_))
            | (ResourceKind::Sampler { .. }, Type::Sampler { .. })
            | (ResourceKind::AccelerationStructure, Type::AccelerationStructure) => true,
            // A `__DynamicResource` is whatever it is used as.
            (_, ty) => *ty == Type::Opaque,
        };
        (is_same_kind && self.slot == Some(resource.slot)) || self.second_slot == Some(resource.slot)
    }
}

/// A `ParameterBlock<T>`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Block {
    /// The names of its parameter, and of the fields that lead to it.
    pub path: Vec<String>,
    /// The place among the entry points of the one whose parameter it is.
    pub entry_point: Option<usize>,
    /// A [`Type::Buffer`].
    pub ty: Type,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// The `[rust::…]` attributes, which tell a host what the code does not.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RustAttributes {
    /// `[rust::instance]`
    pub per_instance: bool,
    /// `[rust::format("unorm8x4")]`
    pub vertex_format: Option<String>,
    /// `[rust::dynamic_offset]`
    pub dynamic_offset: bool,
    /// `[rust::unfilterable]`
    pub unfilterable: bool,
    /// `[rust::count(n)]`
    pub count: Option<u32>,
    /// `[rust::visibility(vertex, fragment)]`; empty if there is none.
    pub visibility: Vec<Stage>,
}

/// A use of an attribute that the shader declares with `[__AttributeUsage]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attribute {
    /// Without `Attribute` at its end.
    pub name: String,
    /// `None` for one that is neither a number nor a string.
    pub arguments: Vec<Option<Value>>,
}

/// A `static const`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedConstant {
    /// An identifier, which starts with those of any namespaces around it.
    pub name: String,
    /// The module that declares it.
    pub module: Option<String>,
    /// Its type, as a storage buffer would hold it.
    pub ty: Type,
    /// Its value.
    pub value: Value,
    /// Where it is declared.
    pub place: Place,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// A `[vk::constant_id]` or `[SpecializationConstant]`, which is an `override` in WGSL.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpecializationConstant {
    /// As the source has it.
    pub name: String,
    /// The number by which a host sets it.
    pub id: u32,
    /// A scalar or an enum.
    pub ty: Type,
    /// `None` if that depends on another specialization constant.
    pub default: Option<Value>,
    /// Whether the code declares it. WebGPU refuses a value for one that is not declared.
    pub is_declared: bool,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// A value that is known when the shader is compiled. Floats are equal if their bits are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// Any integer, an enum's case, or a `bool` as 0 or 1. A `uint64_t` has its bits here.
    Int(i64),
    /// Any float.
    Float(f64),
    /// A string.
    Text(String),
    /// The fields of a struct, the elements of a vector or array, or the rows of a matrix.
    Composite(Vec<Value>),
    /// One of those, with all its numbers 0.
    Zero,
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Float(left), Self::Float(right)) => left.to_bits() == right.to_bits(),
            (Self::Text(left), Self::Text(right)) => left == right,
            (Self::Composite(left), Self::Composite(right)) => left == right,
            (Self::Zero, Self::Zero) => true,
            _ => false,
        }
    }
}
