//! Chooses how a type is stored: as itself where the target already lays it out as wanted, else as near as it can.

use super::{FieldBytes, Padding, Storage};
use slang_base::{Arena, Map, Span, Symbol, handle};
use slang_ir::layout::{Extent, Layout, MatrixOrder, Rules, default_length, round_up};
use slang_ir::{
    AddressSpace, Annotations, BufferKind, Field, Length, Module, Scalar, Struct, StructId, Target, Type, TypeKind,
};

handle!(
    pub struct FormId;
);

pub struct Form {
    pub logical: Type,
    pub stored: Type,
    pub shape: Shape,
    /// Of the stored type, by the target's rules.
    extent: Extent,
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

#[derive(Clone, Copy)]
pub enum Member {
    Empty,
    At(u32, FormId),
    /// A vector whose elements are fields of their own, from this one on.
    Scattered(u32, FormId),
}

/// A kind of memory: the layout that the host expects, and the one that the target gives unasked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Memory {
    wanted: Layout,
    native: Layout,
    /// WGSL's uniform space, where structs and arrays must lie on 16 bytes.
    is_strict: bool,
    /// WGSL's workgroup space, which has no layout.
    is_shared: bool,
}

impl Memory {
    fn new(module: &Module, wanted: Layout, is_uniform: bool) -> Memory {
        let (rules, order) = match (module.target, wanted.rules) {
            (Target::Glsl, Rules::Std140 | Rules::Std430) => (wanted.rules, wanted.order),
            (Target::Glsl, _) => (Rules::Scalar, wanted.order),
            (Target::Hlsl, _) if is_uniform => (Rules::D3dConstant, module.layouts.uniform.order),
            (Target::Hlsl, _) => (Rules::C, module.layouts.uniform.order),
            (Target::Msl, _) => (Rules::MetalArgument, MatrixOrder::RowMajor),
            (Target::Cpp, _) => (Rules::C, MatrixOrder::RowMajor),
            _ => (Rules::Std430, MatrixOrder::RowMajor),
        };
        let is_strict = is_uniform && module.target == Target::Wgsl;
        Memory { wanted, native: Layout { rules, order }, is_strict, is_shared: false }
    }
}

/// A field of a stored struct, before the struct is made.
struct Slot {
    name: Symbol,
    annotations: Annotations,
    ty: Type,
    offset: u32,
    extent: Extent,
    packed: bool,
}

#[derive(Default)]
pub struct Forms {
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
    /// The form of what a buffer or device pointer holds. `atomics` are the fields that lead to atomic scalars.
    pub fn contents(&mut self, module: &mut Module, handle: Type, atomics: &[Vec<u32>]) -> Option<FormId> {
        use BufferKind::*;
        let (ty, memory) = match module.types.kind(handle) {
            TypeKind::Buffer(buffer) => {
                let is_push = buffer.kind == PushConstant && module.target != Target::Wgsl;
                let is_uniform = is_push || matches!(buffer.kind, Constant | ParameterBlock | Texture | ShaderRecord);
                let memory = Memory::new(module, buffer.layout, is_uniform);
                if buffer.kind.holds_array() {
                    let array = module.types.intern(TypeKind::Array(buffer.element, Length::Unbounded));
                    return self.either(module, array, memory, atomics);
                }
                (buffer.element, memory)
            }
            TypeKind::Pointer(pointer) if pointer.space == AddressSpace::Device && pointer.pointee != Type::VOID => {
                (pointer.pointee, Memory::new(module, pointer.layout.unwrap_or(module.layouts.pointer), false))
            }
            _ => return None,
        };
        let form = self.either(module, ty, memory, atomics)?;
        if !matches!(module.target, Target::Glsl | Target::Hlsl) {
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
        fields.map(|(field, index)| Member::At(index, self.add(field.ty, field.ty, Shape::Same, unused))).collect()
    }

    fn add(&mut self, logical: Type, stored: Type, shape: Shape, extent: Extent) -> FormId {
        self.forms.push(Form { logical, stored, shape, extent })
    }

    fn either(&mut self, module: &mut Module, ty: Type, memory: Memory, atomics: &[Vec<u32>]) -> Option<FormId> {
        let align = memory.wanted.extent(module, ty).align.max(4);
        let is_pointer_aligned =
            |form: &Form| !matches!(memory.wanted.rules, Rules::Scalar | Rules::C) || form.extent.align <= align;
        match self.form(module, ty, memory, false, atomics) {
            Some(form) if module.target != Target::Msl || is_pointer_aligned(&self[form]) => Some(form),
            _ => self.form(module, ty, memory, true, atomics),
        }
    }

    /// A `tight` form asks for no more alignment than its scalars do.
    fn form(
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
                    || module.target == Target::Wgsl && ty != Type::scalar(scalar) && scalar.is_float() =>
            {
                let stored =
                    module.types.intern(TypeKind::Atomic(if scalar.is_integer() { scalar } else { scalar.unsigned() }));
                Some(self.add(Type::scalar(scalar), stored, Shape::Atomic, native))
            }
            TypeKind::Vector(scalar, count) if !atomics.is_empty() || tight && native.align > scalar.bits() / 8 => {
                let stride = memory.wanted.extent(module, Type::scalar(scalar)).size;
                self.parts(module, ty, (Type::scalar(scalar), Length::Fixed(count), stride), memory, true, atomics)
            }
            TypeKind::Scalar(Scalar::Bool) | TypeKind::Vector(Scalar::Bool, _) => {
                let is_byte = memory.wanted.extent(module, Type::BOOL).size == 1;
                let stored = module.types.with_scalar(ty, if is_byte { Scalar::U8 } else { Scalar::U32 });
                let extent = memory.native.extent(module, stored);
                let is_same = match module.target {
                    Target::Wgsl => false,
                    Target::Glsl | Target::Hlsl => !is_byte,
                    _ => is_byte,
                };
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
                    let transposed = module.types.intern(TypeKind::Matrix { element, rows: columns, columns: rows });
                    let by_rows = Memory { wanted: Layout { order: MatrixOrder::RowMajor, ..memory.wanted }, ..memory };
                    let inner = self.form(module, transposed, by_rows, tight, atomics)?;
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
                self.fields(module, ty, id, memory, tight, atomics)
            }
            TypeKind::Array(..) | TypeKind::Struct(_) => {
                Some(self.add(ty, Type::UINT, Shape::Empty, Extent { size: 4, align: 4 }))
            }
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
        let is_bare_matrix = module.target == Target::Hlsl
            && length == Length::Unbounded
            && matches!(module.types.kind(self[part].stored), TypeKind::Matrix { .. } | TypeKind::Array(..));
        if !memory.is_shared && round_up(self[part].extent.size, align) != stride || is_bare_matrix {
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

    /// Makes `inner` the only field of a struct of `size` bytes.
    fn wrap(&mut self, module: &mut Module, inner: FormId, memory: Memory, size: u32) -> Option<FormId> {
        let Form { logical, stored: ty, extent, .. } = self[inner];
        let slot = Slot {
            name: Symbol::new("value"),
            annotations: Annotations::default(),
            ty,
            offset: 0,
            extent,
            packed: false,
        };
        let name = format!("Stored_{}", module.type_name(logical));
        let (padding, extent) = pad(std::slice::from_ref(&slot), memory, size);
        let stored = self.define(module, &name, vec![slot], padding);
        Some(self.add(logical, stored, Shape::Wrapped(inner), extent))
    }

    fn fields(
        &mut self,
        module: &mut Module,
        ty: Type,
        id: StructId,
        memory: Memory,
        tight: bool,
        atomics: &[Vec<u32>],
    ) -> Option<FormId> {
        let fields = module.types.structs[id].fields.clone();
        let layout = memory.wanted.fields(module, &fields);
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.retain(|&at| {
            memory.wanted.extent(module, fields[at].ty).size > 0 || ends_unbounded(module, fields[at].ty)
        });
        order.sort_by_key(|&at| layout.offsets[at]);
        let (mut members, mut slots) = (vec![Member::Empty; fields.len()], Vec::new());
        let mut is_same = order.iter().copied().eq(0..fields.len());
        for (position, &at) in order.iter().enumerate() {
            let (field, offset) = (&fields[at], layout.offsets[at]);
            let limit = match order.get(position + 1) {
                Some(&next) => layout.offsets[next],
                None if tight => layout.extent.size,
                None => u32::MAX,
            };
            let inner = Memory { wanted: memory.wanted.within(field), ..memory };
            let within: Vec<Vec<u32>> = atomics
                .iter()
                .filter(|path| path.first() == Some(&(at as u32)))
                .map(|path| path[1..].to_vec())
                .collect();
            let before = slots.len();
            members[at] = self.member(module, field, (offset, limit), inner, tight, &within, &mut slots)?;
            is_same &= !slots[before].packed
                && matches!(members[at], Member::At(_, form) if matches!(self[form].shape, Shape::Same));
        }
        let (padding, extent) = pad(&slots, memory, 0);
        if is_same && padding.leading == 0 && padding.fields.iter().all(|field| field.after == 0) {
            return Some(self.add(ty, ty, Shape::Same, extent));
        }
        let suffix = match memory.wanted.rules {
            _ if memory.is_shared => "shared",
            Rules::Std140 => "std140",
            Rules::Std430 => "std430",
            _ => "stored",
        };
        let name = format!("{}_{suffix}", module.types.structs[id].name);
        let stored = self.define(module, &name, slots, padding);
        Some(self.add(ty, stored, Shape::Struct(members), extent))
    }

    /// Adds the slots for a field that must start at `offset` and end by `limit`.
    #[expect(clippy::too_many_arguments)]
    fn member(
        &mut self,
        module: &mut Module,
        field: &Field,
        (offset, limit): (u32, u32),
        memory: Memory,
        tight: bool,
        atomics: &[Vec<u32>],
        slots: &mut Vec<Slot>,
    ) -> Option<Member> {
        let first = slots.len() as u32;
        let mut push = |name, ty, offset, extent, packed| {
            slots.push(Slot { name, annotations: field.annotations.clone(), ty, offset, extent, packed });
        };
        let vector = match module.types.kind(field.ty) {
            TypeKind::Vector(scalar, count) if atomics.is_empty() => Some((scalar, count)),
            _ => None,
        };
        for tight in [tight, true] {
            let Some(form) = self.form(module, field.ty, memory, tight, atomics) else { continue };
            let Form { stored, extent, ref shape, .. } = self[form];
            let is_aggregate = matches!(module.types.kind(stored), TypeKind::Array(..) | TypeKind::Struct(_));
            let (align, size) = match memory.is_strict && is_aggregate {
                true => (16, round_up(extent.size, 16)),
                false => (extent.align, extent.size),
            };
            let fits = natural_offset(memory, offset, Extent { align, ..extent }) == offset && size <= limit - offset;
            if memory.is_shared || fits && !(vector.is_some() && matches!(shape, Shape::Parts(_))) {
                push(field.name, stored, offset, extent, false);
                return Some(Member::At(first, form));
            }
        }
        let (scalar, count) = vector?;
        let element = self.form(module, Type::scalar(scalar), memory, true, &[])?;
        let Form { stored, extent, .. } = self[element];
        if module.target == Target::Msl && scalar != Scalar::Bool && scalar.bits() <= 32 {
            let packed = Extent { size: extent.size * count, align: extent.align };
            push(field.name, field.ty, offset, packed, true);
            return Some(Member::At(first, self.add(field.ty, field.ty, Shape::Same, packed)));
        }
        for (index, letter) in (0..count).zip("xyzw".chars()) {
            push(Symbol::new(&format!("{}_{letter}", field.name)), stored, offset + index * extent.size, extent, false);
        }
        Some(Member::Scattered(first, element))
    }

    fn define(&mut self, module: &mut Module, name: &str, slots: Vec<Slot>, padding: Padding) -> Type {
        let field =
            |slot: Slot| Field { name: slot.name, ty: slot.ty, annotations: slot.annotations, span: Span::NONE };
        let fields = slots.into_iter().map(field).collect();
        self.storage.padding.insert(module.types.structs.next_handle(), padding);
        let annotations = Annotations::default();
        module.types.add_struct(Struct { name: Symbol::new(name), module: None, fields, annotations, span: Span::NONE })
    }
}

fn ends_unbounded(module: &Module, ty: Type) -> bool {
    match module.types.kind(ty) {
        TypeKind::Array(_, length) => length == Length::Unbounded,
        _ => module.types.fields(ty).last().is_some_and(|field| ends_unbounded(module, field.ty)),
    }
}

/// Where the target puts a field that follows `end` bytes.
fn natural_offset(memory: Memory, end: u32, extent: Extent) -> u32 {
    let offset = round_up(end, extent.align);
    let straddles = memory.native.rules == Rules::D3dConstant && offset % 16 + extent.size.min(16) > 16;
    if straddles { round_up(offset, 16) } else { offset }
}

/// The padding that puts each slot at its offset and makes the struct at least `size`, and the extent that results.
fn pad(slots: &[Slot], memory: Memory, size: u32) -> (Padding, Extent) {
    let least = if matches!(memory.native.rules, Rules::Std140 | Rules::D3dConstant) { 16 } else { 1 };
    let align = slots.iter().map(|slot| slot.extent.align).fold(least, u32::max);
    let (mut fields, mut end) = (Vec::new(), 0);
    for (index, slot) in slots.iter().enumerate() {
        end = slot.offset.saturating_add(slot.extent.size);
        let after = match slots.get(index + 1) {
            _ if memory.is_shared => 0,
            Some(next) if natural_offset(memory, end, next.extent) != next.offset => next.offset.saturating_sub(end),
            None if round_up(end, align) < size => size - end,
            _ => 0,
        };
        fields.push(FieldBytes { offset: slot.offset, size: slot.extent.size, after, packed: slot.packed });
        end += after;
    }
    let has_tail = !matches!(memory.native.rules, Rules::Scalar | Rules::D3dConstant);
    let leading = slots.first().map_or(0, |slot| slot.offset);
    (Padding { leading, fields }, Extent { size: if has_tail { round_up(end, align) } else { end }, align })
}
