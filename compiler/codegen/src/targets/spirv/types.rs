//! Declares types. In memory that has a layout, a struct or array is a type of its own and a `bool` is an integer.
//!
//! A Slang matrix's rows are the columns of its SPIR-V type, so that indexing means the same in both.

use super::grammar::{Capability, Decoration, Op, StorageClass, Word};
use super::sections::push;
use super::{Writer, matrix_tails};
use slang_base::Map;
use slang_base::lists::*;
use slang_ir::layout::{Layout, MatrixOrder, Rules};
use slang_ir::{AddressSpace, Buffer, Field, Length, Module, Pointer, Scalar, Type, TypeKind};

pub struct Cache {
    /// By type; 0 until it is declared.
    values: Vec<Word>,
    vectors: [[Word; 5]; 12],
    stored: Map<(Type, Layout), Word>,
    /// By element, length and stride.
    strided_arrays: Map<(Word, Length, u32), Word>,
    blocks: Map<Buffer, Word>,

    /// See [`matrix_tails`].
    pub fills_matrix_tails: bool,
    /// How many structs and pointers are being declared, and the pointers that wait for them.
    open_types: u32,
    forward_pointers: Vec<(Word, Pointer)>,
}

impl Cache {
    pub fn new(module: &Module) -> Self {
        Cache {
            values: vec![0; module.types.count()],
            vectors: Default::default(),
            stored: Map::default(),
            strided_arrays: Map::default(),
            blocks: Map::default(),
            fills_matrix_tails: matrix_tails::any_is_filled(module),
            open_types: 0,
            forward_pointers: Vec::new(),
        }
    }
}

/// The integer that stands for a `bool` in memory.
pub fn stored_bool(layout: Layout) -> Scalar {
    if layout.rules == Rules::C { Scalar::U8 } else { Scalar::U32 }
}

impl Writer<'_> {
    pub(super) fn storage_class(&self, space: AddressSpace) -> StorageClass {
        match space {
            AddressSpace::Any | AddressSpace::Function => StorageClass::Function,
            AddressSpace::Private => StorageClass::Private,
            AddressSpace::Workgroup => StorageClass::Workgroup,
            AddressSpace::Handle => StorageClass::UniformConstant,
            AddressSpace::Uniform => StorageClass::Uniform,
            AddressSpace::PushConstant => StorageClass::PushConstant,
            AddressSpace::ShaderRecord => StorageClass::ShaderRecordBufferKHR,
            AddressSpace::Storage | AddressSpace::ReadOnlyStorage => StorageClass::StorageBuffer,
            AddressSpace::Device => StorageClass::PhysicalStorageBuffer,
            AddressSpace::Texel => StorageClass::Image,
            AddressSpace::Input => StorageClass::Input,
            AddressSpace::Output => StorageClass::Output,
            AddressSpace::TaskPayload => StorageClass::TaskPayloadWorkgroupEXT,
            AddressSpace::RayPayload => StorageClass::RayPayloadKHR,
            AddressSpace::IncomingRayPayload => StorageClass::IncomingRayPayloadKHR,
            AddressSpace::HitAttribute => StorageClass::HitAttributeKHR,
            AddressSpace::HitObjectAttribute => self.reordering.attribute_class(),
            AddressSpace::CallableData => StorageClass::CallableDataKHR,
            AddressSpace::IncomingCallableData => StorageClass::IncomingCallableDataKHR,
        }
    }

    pub(super) fn scalar_type(&mut self, scalar: Scalar) -> Word {
        self.vector_type(scalar, 1)
    }

    /// The scalar itself when `count` is 1.
    pub(super) fn vector_type(&mut self, scalar: Scalar, count: u32) -> Word {
        let known = self.types.vectors[scalar as usize][count as usize];
        if known != 0 {
            return known;
        }
        match scalar {
            Scalar::I8 | Scalar::U8 => self.out.require(Capability::Int8),
            Scalar::I16 | Scalar::U16 => self.out.require(Capability::Int16),
            Scalar::I64 | Scalar::U64 => self.out.require(Capability::Int64),
            Scalar::F16 => self.out.require(Capability::Float16),
            Scalar::F64 => self.out.require(Capability::Float64),
            _ => {}
        }
        let id = if count > 1 {
            let element = self.scalar_type(scalar);
            self.out.intern_type(Op::TypeVector, &[element, count])
        } else if scalar == Scalar::Bool {
            self.out.intern_type(Op::TypeBool, &[])
        } else if scalar.is_float() {
            self.out.intern_type(Op::TypeFloat, &[scalar.bits()])
        } else {
            self.out.intern_type(Op::TypeInt, &[scalar.bits(), scalar.is_signed().into()])
        };
        self.types.vectors[scalar as usize][count as usize] = id;
        id
    }

    pub(super) fn pointer_type(&mut self, class: StorageClass, pointee: Word) -> Word {
        self.out.intern_type(Op::TypePointer, &[class.word, pointee])
    }

    /// The type of a value.
    pub(super) fn ty(&mut self, ty: Type) -> Word {
        let known = self.types.values[ty.index()];
        if known != 0 {
            return known;
        }
        let id = match self.module.types.kind(ty) {
            TypeKind::Void => self.out.intern_type(Op::TypeVoid, &[]),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar) => self.scalar_type(scalar),
            TypeKind::Vector(scalar, count) => self.vector_type(scalar, count),
            TypeKind::DescriptorHandle(_) => self.vector_type(Scalar::U32, 2),
            TypeKind::Matrix { element, rows, columns } => {
                let row = self.vector_type(element, columns);
                self.out.intern_type(Op::TypeMatrix, &[row, rows])
            }
            TypeKind::Array(element, length) => {
                let element = self.ty(element);
                self.array_type(element, length, None)
            }
            TypeKind::Patch { element, count, .. } => {
                let element = self.ty(element);
                self.array_type(element, Length::Fixed(count), None)
            }
            TypeKind::Struct(_) => self.struct_type(ty, None),
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device => {
                self.device_pointer_type(ty, pointer)
            }
            TypeKind::Pointer(pointer) => {
                // Paths have no type of their own, so this one is kept, passed or chosen.
                if pointer.space == AddressSpace::Workgroup {
                    self.out.require(Capability::VariablePointers);
                }
                let pointee = self.stored_type(pointer.pointee, pointer.layout);
                self.pointer_type(self.storage_class(pointer.space), pointee)
            }
            TypeKind::Buffer(buffer) => self.block_type(buffer),
            TypeKind::Texture(texture) => {
                let image = self.image_type(texture);
                if texture.combined { self.out.intern_type(Op::TypeSampledImage, &[image]) } else { image }
            }
            TypeKind::Sampler { .. } => self.out.intern_type(Op::TypeSampler, &[]),
            TypeKind::AccelerationStructure => {
                self.out.require_any(&[Capability::RayQueryKHR, Capability::RayTracingKHR]);
                self.out.intern_type(Op::TypeAccelerationStructureKHR, &[])
            }
            TypeKind::RayQuery { .. } => {
                self.out.require(Capability::RayQueryKHR);
                self.out.intern_type(Op::TypeRayQueryKHR, &[])
            }
            TypeKind::Cooperative(cooperative) => self.cooperative_type(cooperative),
            TypeKind::HitObject => self.hit_object_type(),
            TypeKind::String | TypeKind::Stream { .. } | TypeKind::MeshOutput { .. } => {
                self.unsupported(format!("a `{}` cannot be kept or copied in SPIR-V", self.module.type_name(ty)))
            }
        };
        self.types.values[ty.index()] = id;
        id
    }

    /// The type of `ty` in memory that has this layout, or none.
    pub(super) fn stored_type(&mut self, ty: Type, layout: Option<Layout>) -> Word {
        let Some(layout) = layout else { return self.ty(ty) };
        let kind = self.module.types.kind(ty);
        match kind {
            TypeKind::Scalar(Scalar::Bool) => return self.scalar_type(stored_bool(layout)),
            TypeKind::Vector(Scalar::Bool, count) => return self.vector_type(stored_bool(layout), count),
            TypeKind::Array(..) | TypeKind::Struct(_) => {}
            TypeKind::Matrix { .. } if self.is_stored_as_rows(ty, layout) => {}
            TypeKind::Pointer(pointer) if pointer.space != AddressSpace::Device => {
                return self.unsupported("a buffer can hold only pointers to device memory");
            }
            _ => return self.ty(ty),
        }
        if let Some(&known) = self.types.stored.get(&(ty, layout)) {
            return known;
        }
        let id = match kind {
            TypeKind::Array(element, length) => self.stored_array(element, length, layout),
            TypeKind::Matrix { element, rows, columns } => {
                let row = self.vector_type(element, columns);
                self.array_type(row, Length::Fixed(rows), Some(layout.matrix_stride(element, rows, columns)))
            }
            _ => self.struct_type(ty, Some(layout)),
        };
        // A struct that points to itself has been declared meanwhile.
        *self.types.stored.entry((ty, layout)).or_insert(id)
    }

    fn is_stored_as_rows(&self, ty: Type, layout: Layout) -> bool {
        self.types.fills_matrix_tails && matrix_tails::row_padding(self.module, ty, layout) > 0
    }

    fn stored_array(&mut self, element: Type, length: Length, layout: Layout) -> Word {
        let stored = self.stored_type(element, Some(layout));
        let key = (stored, length, self.stride(element, layout));
        if let Some(&known) = self.types.strided_arrays.get(&key) {
            return known;
        }
        let id = self.array_type(stored, length, Some(key.2));
        self.types.strided_arrays.insert(key, id);
        id
    }

    /// A stride cannot be 0, even that of an empty struct.
    pub(super) fn stride(&self, element: Type, layout: Layout) -> u32 {
        layout.array_stride(self.module, element).max(1)
    }

    pub(super) fn array_type(&mut self, element: Word, length: Length, stride: Option<u32>) -> Word {
        let (op, operands) = match length {
            Length::Fixed(count) => (Op::TypeArray, vec![element, self.uint(count.max(1))]),
            Length::Specialized(count) => (Op::TypeArray, vec![element, self.constant(count)]),
            Length::Unbounded => (Op::TypeRuntimeArray, vec![element]),
        };
        let Some(stride) = stride else { return self.out.intern_type(op, &operands) };
        let id = self.out.unique_type(op, &operands);
        self.out.decorate(id, Decoration::ArrayStride, &[stride]);
        id
    }

    fn struct_type(&mut self, ty: Type, layout: Option<Layout>) -> Word {
        let id = self.declare_struct(self.module.types.fields(ty), &self.module.type_name(ty), layout);
        if let Some(layout) = layout {
            self.types.stored.insert((ty, layout), id);
            // Only a block may end in an array without a length.
            let last = self.module.types.fields(ty).last().map(|field| self.module.types.kind(field.ty));
            if let Some(TypeKind::Array(_, Length::Unbounded)) = last {
                self.out.decorate(id, Decoration::Block, &[]);
            }
        }
        self.complete_forward_pointers();
        id
    }

    fn declare_struct(&mut self, fields: &[Field], name: &str, layout: Option<Layout>) -> Word {
        self.types.open_types += 1;
        let within = |field: &Field| layout.map(|layout| layout.within(field));
        let members: Vec<Word> = fields.iter().mapped(|field| self.stored_type(field.ty, within(field)));
        self.types.open_types -= 1;
        let id = self.out.unique_type(Op::TypeStruct, &members);
        self.out.name(id, name);
        for (index, field) in fields.iter().enumerate() {
            self.out.name_member(id, index, field.name.as_str());
        }
        if let Some(layout) = layout {
            for (index, offset) in layout.fields(self.module, fields).offsets.into_iter().enumerate() {
                self.place_member(id, index, offset, fields[index].ty, layout.within(&fields[index]));
            }
        }
        id
    }

    fn place_member(&mut self, id: Word, member: usize, offset: u32, ty: Type, layout: Layout) {
        self.out.decorate_member(id, member, Decoration::Offset, &[offset]);
        let ty = self.module.types.innermost(ty);
        if let TypeKind::Matrix { element, rows, columns } = self.module.types.kind(ty)
            && !self.is_stored_as_rows(ty, layout)
        {
            let order = if layout.order == MatrixOrder::RowMajor { Decoration::ColMajor } else { Decoration::RowMajor };
            self.out.decorate_member(id, member, order, &[]);
            self.out.decorate_member(
                id,
                member,
                Decoration::MatrixStride,
                &[layout.matrix_stride(element, rows, columns)],
            );
        }
    }

    /// A struct whose one member has the type `stored`, and holds `ty` or an array of it.
    fn wrapper(&mut self, stored: Word, ty: Type, layout: Layout) -> Word {
        let id = self.out.unique_type(Op::TypeStruct, &[stored]);
        self.place_member(id, 0, 0, ty, layout);
        id
    }

    /// Whether a buffer's block has its contents as its one member, rather than their fields as its own.
    pub(super) fn is_wrapped(&self, buffer: Buffer) -> bool {
        buffer.kind.holds_array() || !matches!(self.module.types.kind(buffer.element), TypeKind::Struct(_))
    }

    pub(super) fn block_type(&mut self, buffer: Buffer) -> Word {
        if let Some(&known) = self.types.blocks.get(&buffer) {
            return known;
        }
        let Buffer { element, layout, .. } = buffer;
        let id = if self.is_wrapped(buffer) {
            let contents = match buffer.kind.holds_array() {
                true => self.stored_array(element, Length::Unbounded, layout),
                false => self.stored_type(element, Some(layout)),
            };
            let id = self.wrapper(contents, element, layout);
            self.out.name(id, &format!("{:?}Buffer", buffer.kind));
            id
        } else {
            self.declare_struct(self.module.types.fields(element), &self.module.type_name(element), Some(layout))
        };
        self.out.decorate(id, Decoration::Block, &[]);
        self.types.blocks.insert(buffer, id);
        self.complete_forward_pointers();
        id
    }

    /// Only a struct's member can say how a matrix is stored, and only a pointer to a struct can be declared ahead, as
    /// one to an array must be if that may lead back to it.
    pub(super) fn points_to_wrapper(&self, pointer: Pointer) -> bool {
        let element = self.module.types.innermost(pointer.pointee);
        match self.module.types.kind(element) {
            TypeKind::Matrix { .. } => true,
            TypeKind::Struct(_) => element != pointer.pointee && self.holds_pointer(element),
            _ => false,
        }
    }

    fn device_pointer_type(&mut self, ty: Type, pointer: Pointer) -> Word {
        self.out.require(Capability::PhysicalStorageBufferAddresses);
        let id = self.out.id();
        self.types.values[ty.index()] = id;
        if matches!(self.module.types.kind(pointer.pointee), TypeKind::Struct(_)) || self.points_to_wrapper(pointer) {
            push(&mut self.out.declarations, Op::TypeForwardPointer, &[id, StorageClass::PhysicalStorageBuffer.word]);
            self.types.forward_pointers.push((id, pointer));
        } else {
            self.types.open_types += 1;
            self.declare_device_pointer(id, pointer);
            self.types.open_types -= 1;
        }
        self.complete_forward_pointers();
        id
    }

    fn complete_forward_pointers(&mut self) {
        while self.types.open_types == 0
            && let Some((id, pointer)) = self.types.forward_pointers.pop()
        {
            self.declare_device_pointer(id, pointer);
        }
    }

    fn declare_device_pointer(&mut self, id: Word, pointer: Pointer) {
        let layout = self.layout_of(pointer).unwrap_or(self.module.layouts.pointer);
        let target = if pointer.pointee == Type::VOID { Type::UINT } else { pointer.pointee };
        let mut pointee = self.stored_type(target, Some(layout));
        if self.points_to_wrapper(pointer) {
            pointee = self.wrapper(pointee, target, layout);
        }
        push(&mut self.out.declarations, Op::TypePointer, &[id, StorageClass::PhysicalStorageBuffer.word, pointee]);
        self.out.decorate(id, Decoration::ArrayStride, &[self.stride(target, layout)]);
    }

    pub(super) fn layout_of(&self, pointer: Pointer) -> Option<Layout> {
        pointer.layout.or((pointer.space == AddressSpace::Device).then_some(self.module.layouts.pointer))
    }

    /// Whether `ty` is or holds a scalar, vector or matrix whose element passes `test`.
    pub(super) fn holds_scalar(&self, ty: Type, test: impl Fn(Scalar) -> bool) -> bool {
        self.module.types.contains(ty, &|part| self.module.types.scalar_of(part).is_some_and(&test))
    }

    /// Only a device pointer counts, which unlike others has no null constant.
    pub(super) fn holds_pointer(&self, ty: Type) -> bool {
        let types = &self.module.types;
        types.contains(ty, &|part| types.as_pointer(part).is_some_and(|pointer| pointer.space == AddressSpace::Device))
    }

    /// Asks for the capabilities that narrow types need to be in this kind of memory.
    pub(super) fn require_storage(&mut self, class: StorageClass, ty: Type, layout: Option<Layout>) {
        use Capability::*;
        let (sixteen, eight) = match class {
            StorageClass::StorageBuffer | StorageClass::PhysicalStorageBuffer => {
                (StorageBuffer16BitAccess, StorageBuffer8BitAccess)
            }
            StorageClass::Uniform => (UniformAndStorageBuffer16BitAccess, UniformAndStorageBuffer8BitAccess),
            StorageClass::PushConstant => (StoragePushConstant16, StoragePushConstant8),
            StorageClass::Input | StorageClass::Output => (StorageInputOutput16, Int8),
            _ => return,
        };
        let stored = |scalar| layout.filter(|_| scalar == Scalar::Bool).map_or(scalar, stored_bool);
        for (bits, capability) in [(16, sixteen), (8, eight)] {
            if self.holds_scalar(ty, |scalar| stored(scalar).bits() == bits) {
                self.out.require(capability);
            }
        }
    }

    /// The type of a field of a struct, or an element of an array.
    pub(super) fn part_type(&self, ty: Type, index: u32) -> Option<Type> {
        match self.module.types.kind(ty) {
            TypeKind::Struct(_) => Some(self.module.types.fields(ty)[index as usize].ty),
            TypeKind::Array(element, _) | TypeKind::Patch { element, .. } => Some(element),
            _ => None,
        }
    }
}
