//! Types, as they lie in memory.

use super::{Access, Attribute, BufferKind, ImageFormat, LayoutRules, Place, RustAttributes, Scalar, Shape, Value};
use crate::MatrixLayout;
use slang_base::lists::*;

/// A place in [`Reflection::structs`](super::Reflection::structs).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StructId(pub usize);

/// A place in [`Reflection::enums`](super::Reflection::enums).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EnumId(pub usize);

/// A type, with the strides that it has where it is used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Type {
    /// A number or a `bool`.
    Scalar(Scalar),
    /// It is stored as its [`Enum::scalar`].
    Enum(EnumId),
    /// `float3` and the like.
    Vector {
        /// The type of each element.
        scalar: Scalar,
        /// From 2 to 4.
        count: u32,
    },
    /// `float3x4` and the like.
    Matrix {
        /// The type of each element.
        scalar: Scalar,
        /// As Slang counts them: the 3 of `float3x4`.
        rows: u32,
        /// The 4 of `float3x4`.
        columns: u32,
        /// Whether rows or columns are stored together.
        layout: MatrixLayout,
        /// The distance between those.
        stride: u32,
    },
    /// An array of data or of resources.
    Array {
        /// The type of each element.
        element: Box<Type>,
        /// With specialization constants at their defaults. `None` if it is unbounded.
        length: Option<u32>,
        /// The distance between elements, which is 0 for resources.
        stride: u32,
    },
    /// A struct; also a tuple, an optional or an interface-typed value.
    Struct(StructId),
    /// `Atomic<T>`, which is stored as `T`.
    Atomic(Scalar),
    /// A device address.
    Pointer {
        /// What is there.
        pointee: Box<Type>,
        /// What indexing the pointer steps by.
        stride: u32,
        /// How what is there is laid out.
        rules: LayoutRules,
    },
    /// `DescriptorHandle<T>`
    Handle {
        /// What it leads to.
        resource: Box<Type>,
        /// What it indexes.
        heap: Heap,
    },
    /// Any buffer, a parameter block, or push constants.
    Buffer {
        /// Which of those.
        kind: BufferKind,
        /// What the shader may do with it.
        access: Access,
        /// What it holds, or holds an array of. `uint` for a byte-address buffer.
        element: Box<Type>,
        /// The distance between elements if it holds an array, and else the size of the one.
        size: u32,
        /// The size of one element with the padding that it would have in an array.
        stride: u32,
        /// How the contents are laid out.
        rules: LayoutRules,
    },
    /// Any texture, texel buffer or input attachment.
    Texture(Texture),
    /// `SamplerState` or `SamplerComparisonState`.
    Sampler {
        /// Whether it is the second.
        comparison: bool,
    },
    /// `RaytracingAccelerationStructure`
    AccelerationStructure,
    /// What no host can supply, such as a ray query.
    #[default]
    Opaque,
}

/// The array that the handles of one type of resource index, where each type has its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heap {
    /// Words for the type, such as `rw_textures_2d_float` or `buffers_Material`. Two heaps may have the same.
    pub name: String,
    /// It differs between any two heaps, and is the same in every shader.
    pub id: String,
}

/// A texture as it is declared. [`ResourceKind`](super::ResourceKind) adds what the compiler infers from its uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Texture {
    /// Its dimensions.
    pub shape: Shape,
    /// The type of each channel, as the shader sees it.
    pub scalar: Scalar,
    /// From 1 to 4.
    pub channels: u32,
    /// What the shader may do with it.
    pub access: Access,
    /// Whether it has layers.
    pub is_array: bool,
    /// Whether each texel has several samples.
    pub is_multisampled: bool,
    /// `DepthTexture2D` and the like.
    pub is_depth: bool,
    /// `Sampler2D` and the like, which carry their sampler.
    pub is_combined: bool,
    /// What `[format]` names.
    pub format: Option<ImageFormat>,
}

/// A struct in one layout.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Struct {
    /// An identifier: `Pair<int, float>` is `Pair_int_float`.
    pub name: String,
    /// The module that declares it; `None` for the library's and the compiler's own.
    pub module: Option<String>,
    /// Without an unbounded array at its end.
    pub size: u32,
    /// What its offset is a multiple of.
    pub alignment: u32,
    /// In the order of the source. A base struct is the first, and is called `base`.
    pub fields: Vec<Field>,
    /// Its own.
    pub rust: RustAttributes,
    /// Where it is declared.
    pub place: Place,
    /// The user's own.
    pub attributes: Vec<Attribute>,
    /// Its documentation comment.
    pub doc: Option<String>,
}

impl Struct {
    /// The field of this name.
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// What a struct stores.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// As the source has it. A word of bit fields has a name of the compiler's.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// From the start of the struct.
    pub offset: u32,
    /// 0 for an unbounded array, and for a resource outside a Metal argument buffer.
    pub size: u32,
    /// Empty unless it is a word that bit fields share.
    pub bit_fields: Vec<BitField>,
    /// What its declaration gives it, if that is a constant. It is listed wherever the `static const`s are.
    pub default: Option<Value>,
    /// Its own.
    pub rust: RustAttributes,
    /// Where it is declared.
    pub place: Place,
    /// The user's own.
    pub attributes: Vec<Attribute>,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// Some bits of a [`Field`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BitField {
    /// As the source has it.
    pub name: String,
    /// Of its lowest bit.
    pub offset: u32,
    /// In bits.
    pub width: u32,
}

/// An enum, with the values of its cases.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Enum {
    /// An identifier, which starts with those of any namespaces around it.
    pub name: String,
    /// The module that declares it; `None` for the library's.
    pub module: Option<String>,
    /// The integer that it is stored as.
    pub scalar: Scalar,
    /// In the order of the source.
    pub cases: Vec<EnumCase>,
    /// `[Flags]`
    pub is_flags: bool,
    /// Where it is declared.
    pub place: Place,
    /// Its documentation comment.
    pub doc: Option<String>,
}

/// One case of an [`Enum`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EnumCase {
    /// As the source has it.
    pub name: String,
    /// The bits of an unsigned one.
    pub value: i64,
    /// Its documentation comment.
    pub doc: Option<String>,
}
