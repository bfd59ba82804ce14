//! Chooses how a type is stored: as itself where the target already lays it out as wanted, else as near as it can.

use super::{MemoryRules, Storage};
use slang_base::lists::*;
use slang_base::{Arena, Map, handle};
use slang_ir::layout::{Extent, Layout, MatrixOrder, Rules, default_length, round_up};
use slang_ir::{AddressSpace, BufferKind, Length, Module, Scalar, StructId, Type, TypeKind};

handle!(
    pub struct FormId;
);

pub struct Form {
    pub logical: Type,
    pub stored: Type,
    pub shape: Shape,
    /// Of the stored type, by the target's rules.
    pub(super) extent: Extent,
}

pub enum Shape {
    /// Stored as itself, all the way down.
    Same,
    /// Takes no bytes.
    Empty,
    /// A scalar or vector of `bool`s, stored as integers.
    Converted,
    /// A scalar stored as an `Atomic` integer.
    Atomic,
    /// An array, a matrix or a vector, stored as an array of its parts.
    Parts(FormId),
    Struct(Vec<Member>),
    /// A matrix whose transpose has this form.
    Transposed(FormId),
    /// The only field of a struct, which may pad it.
    Wrapped(FormId),
}

#[derive(Clone)]
pub enum Member {
    Empty,
    At(u32, FormId),
    /// Its parts are members of their own, since no one field could hold them where they belong.
    Scattered(Vec<Member>),
    /// A matrix whose transpose is this member.
    Transposed(Box<Member>),
}

/// A kind of memory: the layout that the host expects, and the one that the target gives unasked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Memory {
    pub(super) wanted: Layout,
    pub(super) native: Layout,
    /// Structs and arrays must lie on 16 bytes.
    pub(super) is_strict: bool,
    /// Workgroup memory, which has no layout, and is here only for its atomics.
    pub(super) is_shared: bool,
}

impl Memory {
    pub(super) fn by_rows(self) -> Memory {
        Memory { wanted: Layout { order: MatrixOrder::RowMajor, ..self.wanted }, ..self }
    }

    fn new(module: &Module, rules: &MemoryRules, wanted: Layout, is_uniform: bool) -> Memory {
        let native = (rules.native_layout)(module, wanted, is_uniform);
        Memory { wanted, native, is_strict: is_uniform && rules.aligns_uniform_aggregates, is_shared: false }
    }
}

pub struct Forms {
    pub rules: &'static MemoryRules,
    forms: Arena<FormId, Form>,
    known: Map<(Type, Memory, bool), Option<FormId>>,
    pub storage: Storage,
}

impl std::ops::Index<FormId> for Forms {
    type Output = Form;

    fn index(&self, id: FormId) -> &Form {
        &self.forms[id]
    }
}

impl Forms {
    pub fn new(rules: &'static MemoryRules) -> Forms {
        Forms { rules, forms: Arena::default(), known: Map::default(), storage: Storage::default() }
    }

    pub(super) fn has_packed_form(&self, element: Scalar) -> bool {
        self.rules.has_packed_vectors && element != Scalar::Bool && element.bits() <= 32
    }

    /// The form of what a buffer or device pointer holds. `atomics` are the fields that lead to atomic scalars.
    pub fn contents(&mut self, module: &mut Module, handle: Type, atomics: &[Vec<u32>]) -> Option<FormId> {
        let (ty, memory) = match module.types.kind(handle) {
            TypeKind::Buffer(buffer) => {
                let memory = Memory::new(module, self.rules, buffer.layout, buffer.kind.holds_parameters());
                if buffer.kind.holds_array() {
                    let array = module.types.intern(TypeKind::Array(buffer.element, Length::Unbounded));
                    return self.loose_or_tight(module, array, memory, atomics);
                }
                (buffer.element, memory)
            }
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device && pointer.pointee != Type::VOID => (
                pointer.pointee,
                Memory::new(module, self.rules, pointer.layout.unwrap_or(module.layouts.pointer), false),
            ),
            _ => return None,
        };
        let form = self.loose_or_tight(module, ty, memory, atomics)?;
        if self.must_wrap_address(module, form) {
            return self.wrap(module, form, memory, self[form].extent.size);
        }
        let buffer_kind = module.types.as_buffer(handle).map(|buffer| buffer.kind);
        let size = memory.wanted.extent(module, ty).size;
        if self.rules.pads_uniform_blocks
            && matches!(buffer_kind, Some(BufferKind::Constant | BufferKind::ParameterBlock))
            && self[form].extent.size < size
            && let TypeKind::Struct(id) = module.types.kind(ty)
        {
            return self.structure(module, id, memory, false, atomics, size).or(Some(form));
        }
        if !self.rules.holds_only_blocks {
            return Some(form);
        }
        // A block is the fields of a struct, and cannot be read whole.
        match (&self[form].shape, module.types.kind(ty)) {
            (Shape::Struct(_), _) => Some(form),
            (Shape::Same, TypeKind::Struct(id)) => {
                let members = self.same_members(module, id);
                Some(self.add(ty, ty, Shape::Struct(members), self[form].extent))
            }
            _ => self.wrap(module, form, memory, self[form].extent.size),
        }
    }

    fn must_wrap_address(&self, module: &Module, form: FormId) -> bool {
        let stored = self[form].stored;
        let is_address = matches!(module.types.kind(stored), TypeKind::Pointer(_) | TypeKind::DescriptorHandle(_));
        self.rules.wraps_addresses && (is_address || module.types.is_resource(module.types.innermost(stored)))
    }

    pub fn shared(&mut self, module: &mut Module, ty: Type, atomics: &[Vec<u32>]) -> Option<FormId> {
        let layout = Layout { rules: Rules::Std430, order: MatrixOrder::RowMajor };
        self.form(
            module,
            ty,
            Memory { wanted: layout, native: layout, is_strict: false, is_shared: true },
            false,
            atomics,
        )
    }

    fn same_members(&mut self, module: &Module, id: StructId) -> Vec<Member> {
        let fields = module.types.structs[id].fields.iter().zip(0..);
        let unused = Extent { size: 0, align: 1 };
        fields.mapped(|(field, index)| Member::At(index, self.add(field.ty, field.ty, Shape::Same, unused)))
    }

    pub(super) fn add(&mut self, logical: Type, stored: Type, shape: Shape, extent: Extent) -> FormId {
        self.forms.push(Form { logical, stored, shape, extent })
    }

    /// The ordinary form; or the tight one, where that cannot be had or asks for more alignment than a pointer has.
    fn loose_or_tight(
        &mut self,
        module: &mut Module,
        ty: Type,
        memory: Memory,
        atomics: &[Vec<u32>],
    ) -> Option<FormId> {
        let align = memory.wanted.extent(module, ty).align.max(4);
        let is_pointer_aligned =
            |form: &Form| !matches!(memory.wanted.rules, Rules::Scalar | Rules::C) || form.extent.align <= align;
        match self.form(module, ty, memory, false, atomics) {
            Some(form) if !self.rules.has_packed_vectors || is_pointer_aligned(&self[form]) => Some(form),
            _ => self.form(module, ty, memory, true, atomics),
        }
    }

    /// A `tight` form asks for no more alignment than its scalars do.
    pub(super) fn form(
        &mut self,
        module: &mut Module,
        ty: Type,
        memory: Memory,
        tight: bool,
        atomics: &[Vec<u32>],
    ) -> Option<FormId> {
        if !atomics.is_empty() {
            return self.choose(module, ty, memory, tight, atomics);
        }
        if let Some(&known) = self.known.get(&(ty, memory, tight)) {
            return known;
        }
        let form = self.choose(module, ty, memory, tight, atomics);
        self.known.insert((ty, memory, tight), form);
        form
    }

    fn choose(
        &mut self,
        module: &mut Module,
        ty: Type,
        memory: Memory,
        tight: bool,
        atomics: &[Vec<u32>],
    ) -> Option<FormId> {
        let (wanted, native) = (memory.wanted.extent(module, ty), memory.native.extent(module, ty));
        match module.types.kind(ty) {
            _ if memory.is_shared && atomics.is_empty() => Some(self.add(ty, ty, Shape::Same, native)),
            TypeKind::Scalar(scalar) | TypeKind::Atomic(scalar)
                if !atomics.is_empty()
                    || self.rules.declares_atomics && ty != Type::scalar(scalar) && scalar.is_float() =>
            {
                let stored =
                    module.types.intern(TypeKind::Atomic(if scalar.is_integer() { scalar } else { scalar.unsigned() }));
                Some(self.add(Type::scalar(scalar), stored, Shape::Atomic, native))
            }
            TypeKind::Vector(scalar, _) if tight && self.has_packed_form(scalar) => {
                Some(self.wrap_packed(module, ty, memory))
            }
            TypeKind::Vector(scalar, count)
                if !atomics.is_empty()
                    || !(self.rules.has_vectors_of)(scalar)
                    || tight && native.align > scalar.bits() / 8 =>
            {
                let stride = memory.wanted.extent(module, Type::scalar(scalar)).size;
                self.parts(module, ty, (Type::scalar(scalar), Length::Fixed(count), stride), memory, true, atomics)
            }
            TypeKind::Scalar(Scalar::Bool) | TypeKind::Vector(Scalar::Bool, _) => {
                let is_byte = memory.wanted.extent(module, Type::BOOL).size == 1;
                let stored = module.types.with_scalar(ty, if is_byte { Scalar::U8 } else { Scalar::U32 });
                let extent = memory.native.extent(module, stored);
                let is_same = is_byte && self.rules.has_byte_bools;
                Some(if is_same {
                    self.add(ty, ty, Shape::Same, extent)
                } else {
                    self.add(ty, stored, Shape::Converted, extent)
                })
            }
            TypeKind::Matrix { element, rows, columns } => {
                let stride = memory.wanted.matrix_stride(element, rows, columns);
                let is_native = memory.wanted.order == memory.native.order
                    && stride == memory.native.matrix_stride(element, rows, columns)
                    && !(tight && native.align > wanted.align);
                if is_native && atomics.is_empty() {
                    return Some(self.add(ty, ty, Shape::Same, native));
                }
                // Stored the other way round, it is either the target's own matrix or an array of its columns.
                if memory.wanted.order == MatrixOrder::ColumnMajor {
                    let columns = module.types.transposed(ty);
                    let inner = self.form(module, columns, memory.by_rows(), tight, atomics)?;
                    return Some(self.add(ty, self[inner].stored, Shape::Transposed(inner), self[inner].extent));
                }
                let row = module.types.vector(element, columns);
                self.parts(module, ty, (row, Length::Fixed(rows), stride), memory, tight, atomics)
            }
            TypeKind::Array(element, length)
                if memory.wanted.extent(module, element).size > 0 && length != Length::Fixed(0) =>
            {
                let stride = memory.wanted.array_stride(module, element);
                self.parts(module, ty, (element, length, stride), memory, tight, atomics)
            }
            TypeKind::Struct(id) if wanted.size > 0 || ends_unbounded(module, ty) => {
                self.structure(module, id, memory, tight, atomics, 0)
            }
            TypeKind::Array(..) | TypeKind::Struct(_) => {
                Some(self.add(ty, Type::UINT, Shape::Empty, Extent { size: 4, align: 4 }))
            }
            TypeKind::DescriptorHandle(_) if native.size != wanted.size => None,
            _ => Some(self.add(ty, ty, Shape::Same, native)),
        }
    }

    fn parts(
        &mut self,
        module: &mut Module,
        ty: Type,
        (element, length, stride): (Type, Length, u32),
        memory: Memory,
        tight: bool,
        atomics: &[Vec<u32>],
    ) -> Option<FormId> {
        let is_register = matches!(memory.native.rules, Rules::Std140 | Rules::D3dConstant);
        if (is_register || memory.is_strict) && stride % 16 != 0 {
            return None;
        }
        let fits = |form: &Form| form.extent.size <= stride && stride % form.extent.align == 0;
        let mut part = match self.form(module, element, memory, tight, atomics) {
            Some(form) if memory.is_shared || fits(&self[form]) => form,
            _ => self.form(module, element, memory, true, atomics).filter(|&form| fits(&self[form]))?,
        };
        let align = if is_register { self[part].extent.align.max(16) } else { self[part].extent.align };
        // DXC ignores the matrix order of a structured buffer's own element.
        let is_bare_matrix = self.rules.wraps_bare_elements
            && length == Length::Unbounded
            && matches!(module.types.kind(self[part].stored), TypeKind::Matrix { .. } | TypeKind::Array(..));
        let is_bare_address = length == Length::Unbounded && self.must_wrap_address(module, part);
        if !memory.is_shared && round_up(self[part].extent.size, align) != stride || is_bare_matrix || is_bare_address {
            part = self.wrap(module, part, memory, stride)?;
        }
        let stored = module.types.intern(TypeKind::Array(self[part].stored, length));
        let count = default_length(module, length);
        let has_tail = !matches!(memory.native.rules, Rules::Scalar | Rules::D3dConstant) || count == 0;
        let last = if has_tail { stride } else { self[part].extent.size };
        let size = stride.saturating_mul(count).saturating_add(last) - stride;
        let shape =
            if stored == ty && matches!(self[part].shape, Shape::Same) { Shape::Same } else { Shape::Parts(part) };
        Some(self.add(ty, stored, shape, Extent { size, align }))
    }
}

pub(super) fn ends_unbounded(module: &Module, ty: Type) -> bool {
    match module.types.kind(ty) {
        TypeKind::Array(_, length) => length == Length::Unbounded,
        _ => module.types.fields(ty).last().is_some_and(|field| ends_unbounded(module, field.ty)),
    }
}
