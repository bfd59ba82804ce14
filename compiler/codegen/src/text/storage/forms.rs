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
struct Memory {
    wanted: Layout,
    native: Layout,
    /// WGSL's uniform space, where structs and arrays must lie on 16 bytes.
    is_strict: bool,
    /// WGSL's workgroup space, which has no layout.
    is_shared: bool,
}

impl Memory {
    fn by_rows(self) -> Memory {
        Memory { wanted: Layout { order: MatrixOrder::RowMajor, ..self.wanted }, ..self }
    }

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

/// The most fields that scattering may give a struct.
const MAX_SLOTS: usize = 1024;

/// A value that must start at `offset` in a stored struct, and end by `limit`.
#[derive(Clone)]
struct Site {
    name: String,
    ty: Type,
    offset: u32,
    limit: u32,
    memory: Memory,
    tight: bool,
    atomics: Vec<Vec<u32>>,
}

/// A field of a stored struct, before the struct is made.
struct Slot {
    name: Symbol,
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
                let is_uniform =
                    matches!(buffer.kind, PushConstant | Constant | ParameterBlock | Texture | ShaderRecord);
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
            TypeKind::Vector(scalar, _) if tight && has_packed_form(module, scalar) => {
                let (mut slots, name) = (Vec::new(), format!("Packed_{}", module.type_name(ty)));
                let inner = self.packed(module, ty, "value", 0, &mut slots);
                let (padding, extent) = pad(&slots, memory, 0);
                let stored = self.define(module, &name, slots, padding);
                Some(self.add(ty, stored, Shape::Wrapped(inner), extent))
            }
            TypeKind::Vector(scalar, count)
                if !atomics.is_empty()
                    || crate::text::is_emulated(module, scalar)
                    || tight && native.align > scalar.bits() / 8 =>
            {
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
                    let columns = transposed(module, ty);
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
                let limit = if tight { wanted.size } else { u32::MAX };
                self.structure(
                    module,
                    id,
                    Site { name: String::new(), ty, offset: 0, limit, memory, tight, atomics: atomics.to_vec() },
                )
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
        let slot = Slot { name: Symbol::new("value"), ty, offset: 0, extent, packed: false };
        let name = format!("Stored_{}", module.type_name(logical));
        let (padding, extent) = pad(std::slice::from_ref(&slot), memory, size);
        let stored = self.define(module, &name, vec![slot], padding);
        Some(self.add(logical, stored, Shape::Wrapped(inner), extent))
    }

    fn structure(&mut self, module: &mut Module, id: StructId, site: Site) -> Option<FormId> {
        let (ty, memory, mut slots) = (site.ty, site.memory, Vec::new());
        let members = self.members(module, &site, &mut slots)?;
        let (padding, extent) = pad(&slots, memory, 0);
        let is_itself = |(member, index): (&Member, u32)| matches!(*member, Member::At(at, form) if at == index && matches!(self[form].shape, Shape::Same));
        let is_padded = padding.leading > 0 || padding.fields.iter().any(|field| field.after > 0 || field.packed);
        if !is_padded && members.iter().zip(0..).all(is_itself) {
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

    /// Adds the slots for the fields of a struct, in the order of their offsets.
    fn members(&mut self, module: &mut Module, site: &Site, slots: &mut Vec<Slot>) -> Option<Vec<Member>> {
        let fields = module.types.fields(site.ty).to_vec();
        let (wanted, mut members) = (site.memory.wanted, vec![Member::Empty; fields.len()]);
        let offsets = wanted.fields(module, &fields).offsets;
        let mut order: Vec<usize> = (0..fields.len()).collect();
        order.retain(|&at| wanted.extent(module, fields[at].ty).size > 0 || ends_unbounded(module, fields[at].ty));
        order.sort_by_key(|&at| offsets[at]);
        for (position, &at) in order.iter().enumerate() {
            let (field, leads_here) = (&fields[at], |path: &&Vec<u32>| path.first() == Some(&(at as u32)));
            let inner = Site {
                name: if site.name.is_empty() {
                    field.name.to_string()
                } else {
                    format!("{}_{}", site.name, field.name)
                },
                ty: field.ty,
                offset: site.offset.saturating_add(offsets[at]),
                limit: order.get(position + 1).map_or(site.limit, |&next| site.offset.saturating_add(offsets[next])),
                memory: Memory { wanted: wanted.within(field), ..site.memory },
                tight: site.tight,
                atomics: site.atomics.iter().filter(leads_here).map(|path| path[1..].to_vec()).collect(),
            };
            members[at] = self.member(module, &inner, slots)?;
        }
        Some(members)
    }

    /// Adds one slot for the site if some form fits there, and otherwise slots for its parts.
    fn member(&mut self, module: &mut Module, site: &Site, slots: &mut Vec<Slot>) -> Option<Member> {
        let (&Site { ty, offset, limit, memory, .. }, first) = (site, slots.len() as u32);
        let kind = module.types.kind(ty);
        for tight in [site.tight, true] {
            let Some(form) = self.form(module, ty, memory, tight, &site.atomics) else { continue };
            let Form { stored, extent, .. } = self[form];
            let is_aggregate = matches!(module.types.kind(stored), TypeKind::Array(..) | TypeKind::Struct(_));
            let room = match memory.is_strict && is_aggregate {
                true => Extent { size: round_up(extent.size, 16), align: 16 },
                false => extent,
            };
            let fits = natural_offset(memory, offset, room) == offset && room.size <= limit.saturating_sub(offset);
            let is_loose_vector = matches!(kind, TypeKind::Vector(..)) && is_aggregate && site.atomics.is_empty();
            if memory.is_shared || fits && !is_loose_vector {
                slots.push(Slot { name: Symbol::new(&site.name), ty: stored, offset, extent, packed: false });
                return Some(Member::At(first, form));
            }
        }
        let stride = match kind {
            TypeKind::Struct(_) => return self.members(module, site, slots).map(Member::Scattered),
            TypeKind::Vector(scalar, _) if has_packed_form(module, scalar) => {
                return Some(Member::At(first, self.packed(module, ty, &site.name, offset, slots)));
            }
            TypeKind::Vector(scalar, _) => memory.wanted.extent(module, Type::scalar(scalar)).size,
            TypeKind::Matrix { .. } if memory.wanted.order == MatrixOrder::ColumnMajor => {
                let columns = Site { ty: transposed(module, ty), memory: memory.by_rows(), ..site.clone() };
                return Some(Member::Transposed(Box::new(self.member(module, &columns, slots)?)));
            }
            TypeKind::Matrix { element, rows, columns } => memory.wanted.matrix_stride(element, rows, columns),
            TypeKind::Array(element, Length::Fixed(_)) => memory.wanted.array_stride(module, element),
            _ => return None,
        };
        let (count, element) = (module.types.part_count(ty)?, module.types.element(ty)?);
        let mut parts = Vec::new();
        for index in 0..count {
            let offset = offset.saturating_add(index.saturating_mul(stride));
            let limit = if index + 1 == count { limit } else { offset.saturating_add(stride) };
            let part = Site { name: format!("{}_{index}", site.name), ty: element, offset, limit, ..site.clone() };
            parts.push(self.member(module, &part, slots).filter(|_| slots.len() <= MAX_SLOTS)?);
        }
        Some(Member::Scattered(parts))
    }

    fn packed(&mut self, module: &Module, ty: Type, name: &str, offset: u32, slots: &mut Vec<Slot>) -> FormId {
        let extent = Layout { rules: Rules::C, order: MatrixOrder::RowMajor }.extent(module, ty);
        slots.push(Slot { name: Symbol::new(name), ty, offset, extent, packed: true });
        self.add(ty, ty, Shape::Same, extent)
    }

    fn define(&mut self, module: &mut Module, name: &str, slots: Vec<Slot>, padding: Padding) -> Type {
        let field =
            |slot: Slot| Field { name: slot.name, ty: slot.ty, annotations: Annotations::default(), span: Span::NONE };
        let fields = slots.into_iter().map(field).collect();
        self.storage.padding.insert(module.types.structs.next_handle(), padding);
        let annotations = Annotations::default();
        module.types.add_struct(Struct { name: Symbol::new(name), module: None, fields, annotations, span: Span::NONE })
    }
}

fn has_packed_form(module: &Module, element: Scalar) -> bool {
    module.target == Target::Msl && element != Scalar::Bool && element.bits() <= 32
}

pub fn transposed(module: &mut Module, matrix: Type) -> Type {
    match module.types.kind(matrix) {
        TypeKind::Matrix { element, rows, columns } => {
            module.types.intern(TypeKind::Matrix { element, rows: columns, columns: rows })
        }
        _ => matrix,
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
