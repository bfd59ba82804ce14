//! Writes loads, stores and atomics. A path becomes one access chain, where it is used.

use super::Writer;
use super::arithmetic::family;
use super::assembly::Piece;
use super::grammar::{self as spirv, Capability, Scope, StorageClass, Word};
use super::sections::{MAX_OPERANDS, push_after};
use super::types::stored_bool;
use slang_base::lists::*;
use slang_ir::layout::{Layout, default_length};
use slang_ir::{
    Access, AddressSpace, AtomicOp, BinaryOp, BufferKind, Inst, MemoryUse, Module, Op, Pointer, Scalar, Shape, Type,
    TypeKind, UnaryOp, Value,
};

/// The operands of an access chain.
#[derive(Default)]
struct Chain {
    operands: Vec<Word>,
    is_non_uniform: bool,
}

/// A pointer that is ready to be used.
struct Place {
    id: Word,
    pointer: Pointer,
    /// The SPIR-V type that it points to.
    stored: Word,
    /// An element of a cooperative matrix, of which the IR has only the bits.
    is_narrow_float: bool,
}

/// How many scalars, vectors and matrices a value holds.
fn leaf_count(module: &Module, ty: Type) -> usize {
    match module.types.kind(ty) {
        TypeKind::Array(element, length) => {
            leaf_count(module, element).saturating_mul(default_length(module, length) as usize)
        }
        _ => module
            .types
            .fields(ty)
            .iter()
            .fold(0usize, |sum, field| sum.saturating_add(leaf_count(module, field.ty)))
            .max(1),
    }
}

impl Writer<'_> {
    /// `view` is the element as which a byte-address buffer is seen.
    fn extend_chain(&mut self, chain: &mut Chain, value: Value, view: Option<Type>) {
        let inst = match (value, view) {
            (Value::Global(global), Some(element)) => return chain.operands.push(self.view(global, element)),
            (Value::Inst(id), _) if self.body.values[id.index()] == 0 => &self.current().insts[id],
            _ => {
                chain.operands.push(self.value(value));
                let pointer = self.module.types.as_pointer(self.type_of(value));
                if pointer.is_some_and(|it| it.space == AddressSpace::Device && self.points_to_wrapper(it)) {
                    chain.operands.push(self.uint(0));
                }
                return;
            }
        };
        let view = if inst.op == Op::BytePointer { Some(self.module.types.pointee(inst.ty)) } else { view };
        self.extend_chain(chain, inst.args[0], view);
        match inst.op {
            Op::FieldPointer(index) => chain.operands.push(self.uint(index)),
            Op::ElementPointer | Op::Element => {
                if self.current().inst(inst.args[1]).is_some_and(|index| index.op == Op::NonUniform) {
                    self.require_non_uniform_indexing(chain, self.module.types.pointee(inst.ty));
                }
                chain.operands.push(self.index(inst.args[1]));
            }
            Op::BufferPointer => {
                if let TypeKind::Buffer(buffer) = self.module.types.kind(self.type_of(inst.args[0]))
                    && self.is_wrapped(buffer)
                {
                    chain.operands.push(self.uint(0));
                }
            }
            Op::BytePointer => {
                let (scalar, count) = self.shape(self.module.types.pointee(inst.ty));
                let (offset, size) = (self.value(inst.args[1]), self.uint(scalar.bits() / 8 * count));
                let offset = self.convert(self.shape(self.type_of(inst.args[1])).0, Scalar::U32, 1, offset);
                let indices = [self.uint(0), self.binary(BinaryOp::Divide, Scalar::U32, 1, offset, size)];
                chain.operands.push_all(indices);
            }
            _ => {}
        }
    }

    fn require_non_uniform_indexing(&mut self, chain: &mut Chain, resource: Type) {
        use Capability::*;
        chain.is_non_uniform = true;
        self.out.require(match self.module.types.kind(resource) {
            TypeKind::Buffer(buffer) if buffer.kind == BufferKind::Constant => UniformBufferArrayNonUniformIndexing,
            TypeKind::Buffer(_) => StorageBufferArrayNonUniformIndexing,
            TypeKind::Texture(texture) => match (texture.shape, texture.access) {
                (Shape::SubpassInput, _) => InputAttachmentArrayNonUniformIndexing,
                (Shape::Buffer, Access::Read) => UniformTexelBufferArrayNonUniformIndexing,
                (Shape::Buffer, _) => StorageTexelBufferArrayNonUniformIndexing,
                (_, Access::Read) => SampledImageArrayNonUniformIndexing,
                _ => StorageImageArrayNonUniformIndexing,
            },
            TypeKind::Sampler { .. } => SampledImageArrayNonUniformIndexing,
            _ => ShaderNonUniform,
        });
    }

    /// A pointer to the `stored` that `value` names, and whether that may differ between invocations.
    fn access_chain(&mut self, value: Value, class: StorageClass, stored: Word) -> (Word, bool) {
        if let Value::Global(global) = value {
            return (self.global(global), false);
        }
        let mut chain = Chain::default();
        self.extend_chain(&mut chain, value, None);
        if let [base] = chain.operands[..] {
            return (base, false);
        }
        let ty = self.pointer_type(class, stored);
        let id = self.op(spirv::Op::AccessChain, ty, &chain.operands);
        if chain.is_non_uniform {
            self.mark_non_uniform(id);
        }
        (id, chain.is_non_uniform)
    }

    fn place(&mut self, value: Value) -> Place {
        let unknown = Pointer { pointee: Type::UINT, space: AddressSpace::Function, layout: None };
        let mut pointer = self.module.types.as_pointer(self.type_of(value)).unwrap_or(unknown);
        pointer.layout = self.layout_of(pointer);
        let whole_buffer = self.current().inst(value).filter(|inst| inst.op == Op::BufferPointer);
        let stored = match whole_buffer.map(|inst| self.module.types.kind(self.type_of(inst.args[0]))) {
            Some(TypeKind::Buffer(buffer)) if !self.is_wrapped(buffer) => self.block_type(buffer),
            _ => self.stored_type(pointer.pointee, pointer.layout),
        };
        let step = self.current().inst(value).filter(|inst| inst.op == Op::ElementPointer);
        let narrow = step.and_then(|it| self.narrow_element_type(self.module.types.pointee(self.type_of(it.args[0]))));
        let stored = narrow.unwrap_or(stored);
        let id = self.access_chain(value, self.storage_class(pointer.space), stored).0;
        Place { id, pointer, stored, is_narrow_float: narrow.is_some() }
    }

    /// The memory operands of an access through `value`.
    pub(super) fn access_through(&mut self, value: Value, usage: MemoryUse) -> Vec<Piece> {
        let Some(pointer) = self.module.types.as_pointer(self.type_of(value)) else { return Vec::new() };
        self.memory_operands(value, Pointer { layout: self.layout_of(pointer), ..pointer }, usage)
    }

    /// A path as an operand, or as data.
    pub(super) fn pointer_value(&mut self, value: Value) -> Word {
        let place = self.place(value);
        if place.pointer.space != AddressSpace::Device {
            return place.id;
        }
        let ty = self.ty(self.type_of(value));
        self.op(spirv::Op::Bitcast, ty, &[place.id])
    }

    /// A pointer to the variable, or element of one, that holds a resource.
    pub(super) fn resource_pointer(&mut self, value: Value) -> (Word, bool) {
        let ty = self.type_of(value);
        let class = match self.module.types.kind(self.module.types.innermost(ty)) {
            TypeKind::Buffer(buffer) => super::globals::buffer_class(buffer),
            _ => StorageClass::UniformConstant,
        };
        let stored = self.ty(ty);
        self.access_chain(value, class, stored)
    }

    /// A resource, and whether it may differ between invocations. A buffer is the pointer to its block.
    pub(super) fn resource(&mut self, value: Value) -> (Word, bool) {
        let ty = self.type_of(value);
        if self.current().source_global(value).is_none() {
            let mut chain = Chain::default();
            self.extend_chain(&mut chain, value, None);
            return (chain.operands[0], false);
        }
        let (pointer, is_non_uniform) = self.resource_pointer(value);
        if let TypeKind::Buffer(_) = self.module.types.kind(self.module.types.innermost(ty)) {
            return (pointer, is_non_uniform);
        }
        let ty = self.ty(ty);
        let id = self.op(spirv::Op::Load, ty, &[pointer]);
        if is_non_uniform {
            self.mark_non_uniform(id);
        }
        (id, is_non_uniform)
    }

    /// Ray queries and hit objects cannot be copied; lowering does so only to make a new one.
    fn is_pinned(&self, ty: Type) -> bool {
        matches!(self.module.types.kind(ty), TypeKind::RayQuery { .. } | TypeKind::HitObject)
    }

    pub(super) fn load(&mut self, pointer: Value) -> Word {
        if self.is_pinned(self.module.types.pointee(self.type_of(pointer))) {
            return self.out.id();
        }
        let place = self.place(pointer);
        let (access, loaded) = (self.access_words(pointer, place.pointer, false), self.out.id());
        push_after(&mut self.body.code, spirv::Op::Load, &[place.stored, loaded, place.id], &access);
        let ty = self.ty(place.pointer.pointee);
        if place.is_narrow_float {
            return self.op(spirv::Op::Bitcast, ty, &[loaded]);
        }
        let Some(layout) = place.pointer.layout else { return loaded };
        self.change_layout(loaded, place.pointer.pointee, layout, false, [place.stored, ty])
    }

    /// Gives 0.
    pub(super) fn store(&mut self, pointer: Value, value: Value) -> Word {
        if self.is_pinned(self.type_of(value)) {
            return 0;
        }
        let (mut word, place) = (self.value(value), self.place(pointer));
        if place.is_narrow_float {
            word = self.op(spirv::Op::Bitcast, place.stored, &[word]);
        } else if let Some(layout) = place.pointer.layout {
            let ty = self.ty(place.pointer.pointee);
            word = self.change_layout(word, place.pointer.pointee, layout, true, [ty, place.stored]);
        }
        let access = self.access_words(pointer, place.pointer, true);
        push_after(&mut self.body.code, spirv::Op::Store, &[place.id, word], &access);
        0
    }

    /// Converts a value of `ty` between its SPIR-V types inside and outside memory.
    fn change_layout(&mut self, value: Word, ty: Type, layout: Layout, storing: bool, [from, to]: [Word; 2]) -> Word {
        let count = match self.module.types.kind(ty) {
            _ if from == to => return value,
            TypeKind::Scalar(_) | TypeKind::Vector(..) => {
                let (source, target) =
                    if storing { (Scalar::Bool, stored_bool(layout)) } else { (stored_bool(layout), Scalar::Bool) };
                return self.convert(source, target, self.shape(ty).1, value);
            }
            TypeKind::Matrix { element, rows, columns } => {
                let row = self.vector_type(element, columns);
                let rows = (0..rows).mapped(|at| self.op(spirv::Op::CompositeExtract, row, &[value, at]));
                return self.op(spirv::Op::CompositeConstruct, to, &rows);
            }
            _ if self.out.minor_version >= 4
                && !self.types.fills_matrix_tails
                && !self.holds_scalar(ty, |scalar| scalar == Scalar::Bool) =>
            {
                return self.op(spirv::Op::CopyLogical, to, &[value]);
            }
            TypeKind::Array(..) if leaf_count(self.module, ty) > MAX_OPERANDS => {
                return self.unsupported(format!(
                    "an array of more than {MAX_OPERANDS} values cannot be copied whole to or from this buffer"
                ));
            }
            TypeKind::Array(_, length) => default_length(self.module, length),
            _ => self.module.types.fields(ty).len() as u32,
        };
        let mut parts = Vec::with_capacity(count as usize);
        for index in 0..count {
            let part = self.part_type(ty, index).unwrap_or(ty);
            let layout = self.module.types.fields(ty).get(index as usize).map_or(layout, |field| layout.within(field));
            let mut types = [self.stored_type(part, Some(layout)), self.ty(part)];
            if storing {
                types.reverse();
            }
            let extracted = self.op(spirv::Op::CompositeExtract, types[0], &[value, index]);
            parts.push(self.change_layout(extracted, part, layout, storing, types));
        }
        self.composite_op(spirv::Op::CompositeConstruct, to, &parts)
    }

    pub(super) fn offset_pointer(&mut self, inst: &Inst) -> Word {
        if self.module.types.as_pointer(inst.ty).is_some_and(|pointer| pointer.space != AddressSpace::Device) {
            return self.unsupported("only a pointer into a buffer's device address can be offset in SPIR-V");
        }
        let (operands, ty) = ([self.value(inst.args[0]), self.offset(inst.args[1])], self.ty(inst.ty));
        self.op(spirv::Op::PtrAccessChain, ty, &operands)
    }

    pub(super) fn array_length(&mut self, array: Value) -> Word {
        let (block, member) = match self.current().inst(array) {
            Some(Inst { op: Op::BufferPointer, args, .. }) => (self.resource_pointer(args[0]).0, 0),
            Some(Inst { op: Op::FieldPointer(index), args, .. }) => (self.place(args[0]).id, *index),
            _ => return self.unsupported("the length of this array is not known"),
        };
        let uint = self.scalar_type(Scalar::U32);
        self.op(spirv::Op::ArrayLength, uint, &[block, member])
    }

    pub(super) fn atomic(&mut self, op: AtomicOp, args: &[Value]) -> Word {
        let (place, mut values) = (self.place(args[0]), self.values(&args[1..]));
        let (scalar, count) = self.shape(place.pointer.pointee);
        let scope = match place.pointer.space {
            AddressSpace::Function | AddressSpace::Private => {
                return self.unsupported("an `Atomic` must be in a buffer or in group-shared memory");
            }
            AddressSpace::Workgroup | AddressSpace::TaskPayload => Scope::Workgroup,
            _ => self.widest_scope(),
        };
        let opcode = match op {
            AtomicOp::Load => spirv::Op::AtomicLoad,
            AtomicOp::Store => spirv::Op::AtomicStore,
            AtomicOp::Exchange => spirv::Op::AtomicExchange,
            AtomicOp::Add => [spirv::Op::AtomicFAddEXT, spirv::Op::AtomicIAdd][family(scalar).min(1)],
            AtomicOp::Subtract => [spirv::Op::AtomicFAddEXT, spirv::Op::AtomicISub][family(scalar).min(1)],
            AtomicOp::Min => {
                [spirv::Op::AtomicFMinEXT, spirv::Op::AtomicSMin, spirv::Op::AtomicUMin][family(scalar).min(2)]
            }
            AtomicOp::Max => {
                [spirv::Op::AtomicFMaxEXT, spirv::Op::AtomicSMax, spirv::Op::AtomicUMax][family(scalar).min(2)]
            }
            _ if scalar.is_float() => return self.unsupported("SPIR-V has this atomic operation for integers only"),
            AtomicOp::CompareExchange => spirv::Op::AtomicCompareExchange,
            AtomicOp::And => spirv::Op::AtomicAnd,
            AtomicOp::Or => spirv::Op::AtomicOr,
            AtomicOp::Xor => spirv::Op::AtomicXor,
        };
        self.require_atomic(opcode, scalar, count);
        let mut operands = vec![place.id, self.uint(scope.word), self.uint(0)];
        if op == AtomicOp::CompareExchange {
            operands.push(operands[2]);
            values.reverse();
        } else if op == AtomicOp::Subtract && scalar.is_float() {
            values[0] = self.unary(UnaryOp::Negate, scalar, count, values[0]);
        }
        operands.extend(values);
        if op == AtomicOp::Store {
            self.statement(opcode, &operands);
            return 0;
        }
        self.op(opcode, place.stored, &operands)
    }

    fn require_atomic(&mut self, op: spirv::Op, scalar: Scalar, count: u32) {
        use Capability::*;
        let width = (scalar.bits() / 32) as usize;
        match op {
            _ if count > 1 => self.out.require(AtomicFloat16VectorNV),
            spirv::Op::AtomicFAddEXT => {
                self.out.require([AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT][width]);
                self.out.require_any_extension(&["SPV_EXT_shader_atomic_float_add"]);
            }
            spirv::Op::AtomicFMinEXT | spirv::Op::AtomicFMaxEXT => {
                self.out.require([AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT][width]);
            }
            _ if scalar.is_integer() && scalar.bits() == 64 => self.out.require(Int64Atomics),
            _ if !scalar.is_float() && scalar.bits() < 32 => {
                _ = self.unsupported("Vulkan has no atomics on integers this narrow")
            }
            _ => {}
        }
    }
}
