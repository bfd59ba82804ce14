//! Interned types. Structs are nominal; every other type is equal by shape.

use crate::layout::Layout;
use crate::{Annotations, ConstId, Cooperative, CooperativeMatrix, DeclaredFormat};
use slang_base::lists::*;
pub use slang_base::{Access, BufferKind, MeshOutputKind, Topology};
use slang_base::{Arena, Map, Scalar, Span, Symbol, handle};

handle!(
    pub struct Type;
);
handle!(
    pub struct StructId;
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Scalar(Scalar),
    /// Two to four elements: lowering turns `vector<T, 1>` into a scalar.
    Vector(Scalar, u32),
    /// As in Slang: indexing gives a row. Either dimension may be 1. Storage order belongs to [`Layout`].
    Matrix {
        element: Scalar,
        rows: u32,
        columns: u32,
    },
    Cooperative(Cooperative),
    Array(Type, Length),
    Struct(StructId),
    Pointer(Pointer),
    /// `Atomic<T>`: laid out as `T`, and reached only by [`crate::Op::Atomic`].
    Atomic(Scalar),
    /// The format of `printf` and the like; only ever a constant.
    String,
    Buffer(Buffer),
    Texture(Texture),
    Sampler {
        comparison: bool,
    },
    AccelerationStructure,
    /// `DescriptorHandle<T>`: plain data, eight bytes, that names a resource of this type.
    DescriptorHandle(Type),
    RayQuery {
        flags: u32,
    },
    HitObject,
    /// A geometry shader's output.
    Stream {
        topology: Topology,
        vertex: Type,
    },
    /// `InputPatch` or `OutputPatch`; indexed like an array.
    Patch {
        output: bool,
        element: Type,
        count: u32,
    },
    /// A mesh shader's output, in either spelling; indexed like an array, through a pointer.
    MeshOutput {
        kind: MeshOutputKind,
        element: Type,
        count: u32,
    },
}

impl TypeKind {
    /// Whether it is a ray query or a hit object, which lives in a variable and can be neither copied nor zeroed.
    pub fn is_ray_object(self) -> bool {
        matches!(self, TypeKind::RayQuery { .. } | TypeKind::HitObject)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Fixed(u32),
    /// A specialization constant, or an expression of them.
    Specialized(ConstId),
    Unbounded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pointer {
    pub pointee: Type,
    pub space: AddressSpace,
    /// How the memory is laid out; `None` for memory that the host never sees.
    pub layout: Option<Layout>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    /// An `out`, `inout` or reference parameter, which takes a pointer of any space until functions are specialised.
    Any,
    Function,
    Private,
    Workgroup,
    /// A shader parameter as the user declared it, before resources are split out; afterwards, an opaque resource.
    Handle,
    Uniform,
    PushConstant,
    ShaderRecord,
    Storage,
    ReadOnlyStorage,
    /// A buffer device address: Slang's `T*`. The only pointers that are ordinary data.
    Device,
    /// One texel of a storage texture, for atomics.
    Texel,
    Input,
    Output,
    TaskPayload,
    RayPayload,
    IncomingRayPayload,
    HitAttribute,
    HitObjectAttribute,
    CallableData,
    IncomingCallableData,
}

impl AddressSpace {
    /// False for memory that stays the same while a shader runs.
    pub fn can_change(self) -> bool {
        use AddressSpace::*;
        !matches!(self, Handle | Uniform | PushConstant | ShaderRecord | ReadOnlyStorage | Input)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Buffer {
    pub kind: BufferKind,
    /// `uint` for a byte-address buffer.
    pub element: Type,
    pub access: Access,
    pub layout: Layout,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Texture {
    pub shape: Shape,
    /// A scalar or a vector.
    pub texel: Type,
    pub access: Access,
    pub arrayed: bool,
    pub multisampled: bool,
    pub depth: bool,
    /// `Sampler2D` and the like, which carry their sampler.
    pub combined: bool,
    pub format: Option<DeclaredFormat>,
}

impl Texture {
    /// Whether its operations may name a mip level.
    pub fn has_levels(self) -> bool {
        self.access == Access::Read && !self.multisampled && self.shape != Shape::Buffer
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    D1,
    D2,
    D3,
    Cube,
    Buffer,
    SubpassInput,
}

#[derive(Clone, Debug)]
pub struct Struct {
    /// An identifier, not necessarily unique: `Pair<int, float>` is `Pair_int_float`.
    pub name: Symbol,
    /// The module that declares it; `None` for the library's and the compiler's own.
    pub module: Option<Symbol>,
    pub fields: Vec<Field>,
    pub annotations: Annotations,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Symbol,
    pub ty: Type,
    pub annotations: Annotations,
    pub span: Span,
}

impl Field {
    pub fn new(name: Symbol, ty: Type, span: Span) -> Field {
        Field { name, ty, annotations: Annotations::default(), span }
    }
}

#[derive(Clone, Debug)]
pub struct Types {
    kinds: Arena<Type, TypeKind>,
    interned: Map<TypeKind, Type>,
    pub structs: Arena<StructId, Struct>,
}

impl Default for Types {
    fn default() -> Self {
        let mut kinds = Arena::default();
        // Enough for most shaders.
        kinds.reserve(64);
        kinds.push(TypeKind::Void);
        for scalar in Scalar::ALL {
            kinds.push(TypeKind::Scalar(scalar));
        }
        Types { kinds, interned: Map::default(), structs: Arena::default() }
    }
}

impl Type {
    pub const VOID: Type = Type(0);
    pub const BOOL: Type = Type::scalar(Scalar::Bool);
    pub const INT: Type = Type::scalar(Scalar::I32);
    pub const UINT: Type = Type::scalar(Scalar::U32);
    pub const FLOAT: Type = Type::scalar(Scalar::F32);

    pub const fn scalar(scalar: Scalar) -> Type {
        Type(scalar as u32 + 1)
    }
}

impl Types {
    pub fn intern(&mut self, kind: TypeKind) -> Type {
        match kind {
            TypeKind::Void => Type::VOID,
            TypeKind::Scalar(scalar) => Type::scalar(scalar),
            _ => *self.interned.entry(kind).or_insert_with(|| self.kinds.push(kind)),
        }
    }

    pub fn kind(&self, ty: Type) -> TypeKind {
        self.kinds[ty]
    }

    /// Whether any type made so far passes `test`: the quick way for a pass to see that it has nothing to do.
    pub fn any(&self, test: impl Fn(TypeKind) -> bool) -> bool {
        self.any_passes(&test)
    }

    /// Not generic, so that it is compiled once.
    fn any_passes(&self, test: &dyn Fn(TypeKind) -> bool) -> bool {
        let mut rest = self.kinds.as_slice();
        while let [first, others @ ..] = rest
            && !test(*first)
        {
            rest = others;
        }
        !rest.is_empty()
    }

    pub fn kinds(&self) -> impl Iterator<Item = TypeKind> {
        self.kinds.handles().map(|ty| self.kinds[ty])
    }

    /// How many types there are; their handles count from 0.
    pub fn count(&self) -> usize {
        self.kinds.len()
    }

    /// What is left of `ty` once all arrays around it are stripped off.
    pub fn innermost(&self, mut ty: Type) -> Type {
        while let TypeKind::Array(element, _) = self.kind(ty) {
            ty = element;
        }
        ty
    }

    /// The scalar itself when `count` is 1.
    pub fn vector(&mut self, element: Scalar, count: u32) -> Type {
        if count == 1 { Type::scalar(element) } else { self.intern(TypeKind::Vector(element, count)) }
    }

    pub fn array(&mut self, element: Type, count: u32) -> Type {
        self.intern(TypeKind::Array(element, Length::Fixed(count)))
    }

    pub fn pointer(&mut self, pointee: Type, space: AddressSpace, layout: Option<Layout>) -> Type {
        self.intern(TypeKind::Pointer(Pointer { pointee, space, layout }))
    }

    pub fn add_struct(&mut self, definition: Struct) -> Type {
        let id = self.structs.push(definition);
        self.intern(TypeKind::Struct(id))
    }

    /// Adds a struct that no module declares.
    pub fn invent_struct(&mut self, name: &str, fields: Vec<Field>, span: Span) -> Type {
        self.add_struct(Struct {
            name: Symbol::new(name),
            module: None,
            fields,
            annotations: Annotations::default(),
            span,
        })
    }

    /// Empty for anything but a struct.
    pub fn fields(&self, ty: Type) -> &[Field] {
        match self.kind(ty) {
            TypeKind::Struct(id) => &self.structs[id].fields,
            _ => &[],
        }
    }

    pub fn as_pointer(&self, ty: Type) -> Option<Pointer> {
        match self.kind(ty) {
            TypeKind::Pointer(pointer) => Some(pointer),
            _ => None,
        }
    }

    /// Whether `ty` is a pointer that is not ordinary data, so that passes must find what it points to.
    pub fn is_place(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Pointer(pointer) if pointer.space != AddressSpace::Device)
    }

    /// What a pointer points to; any other type is returned as it is.
    pub fn pointee(&self, ty: Type) -> Type {
        self.as_pointer(ty).map_or(ty, |pointer| pointer.pointee)
    }

    /// The element of a scalar, a vector, a matrix or a cooperative vector.
    pub fn scalar_of(&self, ty: Type) -> Option<Scalar> {
        match self.kind(ty) {
            TypeKind::Scalar(element) | TypeKind::Vector(element, _) | TypeKind::Matrix { element, .. } => {
                Some(element)
            }
            TypeKind::Cooperative(Cooperative::Vector(element, _)) => Some(element),
            _ => None,
        }
    }

    /// The scalar, vector or matrix that has the shape of `ty` and this element.
    pub fn with_scalar(&mut self, ty: Type, element: Scalar) -> Type {
        match self.kind(ty) {
            TypeKind::Vector(_, count) => self.vector(element, count),
            TypeKind::Matrix { rows, columns, .. } => self.intern(TypeKind::Matrix { element, rows, columns }),
            TypeKind::Cooperative(Cooperative::Vector(_, count)) => {
                self.intern(TypeKind::Cooperative(Cooperative::Vector(element, count)))
            }
            _ => Type::scalar(element),
        }
    }

    /// A matrix with its rows and columns exchanged; any other type is returned as it is.
    pub fn transposed(&mut self, ty: Type) -> Type {
        match self.kind(ty) {
            TypeKind::Matrix { element, rows, columns } => {
                self.intern(TypeKind::Matrix { element, rows: columns, columns: rows })
            }
            _ => ty,
        }
    }

    /// What indexing `ty` gives.
    pub fn element(&mut self, ty: Type) -> Option<Type> {
        match self.kind(ty) {
            TypeKind::Vector(element, _) => Some(Type::scalar(element)),
            TypeKind::Matrix { element, columns, .. } => Some(self.vector(element, columns)),
            TypeKind::Cooperative(cooperative) => cooperative.element().map(Type::scalar),
            TypeKind::Array(element, _) | TypeKind::Patch { element, .. } | TypeKind::MeshOutput { element, .. } => {
                Some(element)
            }
            _ => None,
        }
    }

    /// How many fields, elements or rows a composite has, when that is known.
    pub fn part_count(&self, ty: Type) -> Option<u32> {
        match self.kind(ty) {
            TypeKind::Vector(_, count)
            | TypeKind::Matrix { rows: count, .. }
            | TypeKind::Cooperative(Cooperative::Vector(_, count))
            | TypeKind::Array(_, Length::Fixed(count))
            | TypeKind::Patch { count, .. } => Some(count),
            TypeKind::Struct(id) => Some(self.structs[id].fields.len() as u32),
            _ => None,
        }
    }

    /// The type of a composite's field, element or row.
    pub fn part(&mut self, ty: Type, index: u32) -> Type {
        match self.kind(ty) {
            TypeKind::Struct(id) => self.structs[id].fields[index as usize].ty,
            _ => self.element(ty).unwrap_or(ty),
        }
    }

    /// Whether `ty` is bound through a descriptor rather than stored as bytes.
    pub fn is_resource(&self, ty: Type) -> bool {
        matches!(
            self.kind(ty),
            TypeKind::Buffer(_) | TypeKind::Texture(_) | TypeKind::Sampler { .. } | TypeKind::AccelerationStructure
        )
    }

    /// Whether `test` holds for `ty`, or for a field or array element at any depth.
    pub fn contains(&self, ty: Type, test: &dyn Fn(Type) -> bool) -> bool {
        test(ty)
            || match self.kind(ty) {
                TypeKind::Array(element, _) => self.contains(element, test),
                TypeKind::Struct(id) => self.structs[id].fields.iter().any(|field| self.contains(field.ty, test)),
                _ => false,
            }
    }

    pub fn as_buffer(&self, ty: Type) -> Option<Buffer> {
        match self.kind(ty) {
            TypeKind::Buffer(buffer) => Some(buffer),
            _ => None,
        }
    }

    /// Whether `ty` is a constant buffer with resources, which most targets bind beside it.
    pub fn is_mixed_buffer(&self, ty: Type) -> bool {
        self.as_buffer(ty).is_some_and(|it| it.kind == BufferKind::Constant && self.holds_resource(it.element))
    }

    pub fn is_existential(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Struct(id) if self.structs[id].annotations.is_existential)
    }

    pub fn is_differential_pair(&self, ty: Type) -> bool {
        matches!(self.kind(ty), TypeKind::Struct(id) if self.structs[id].annotations.is_differential_pair)
    }

    pub fn as_cooperative_matrix(&self, ty: Type) -> Option<CooperativeMatrix> {
        match self.kind(ty) {
            TypeKind::Cooperative(Cooperative::Matrix(matrix)) => Some(matrix),
            _ => None,
        }
    }

    pub fn holds_cooperative(&self, ty: Type) -> bool {
        self.contains(ty, &|part| matches!(self.kind(part), TypeKind::Cooperative(_)))
    }

    pub fn holds_resource(&self, ty: Type) -> bool {
        self.contains(ty, &|part| self.is_resource(part))
    }
}
