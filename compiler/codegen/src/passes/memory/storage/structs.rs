//! Makes the structs that types are stored as: each field at its offset, whole where it fits and scattered where not.

use super::forms::{Form, FormId, Forms, Member, Memory, Shape, ends_unbounded};
use super::{FieldBytes, Padding};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_ir::layout::{Extent, Layout, MatrixOrder, Rules, round_up};
use slang_ir::{Field, Length, Module, StructId, Type, TypeKind};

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

impl Forms {
    /// Makes `inner` the only field of a struct of `size` bytes.
    pub(super) fn wrap(&mut self, module: &mut Module, inner: FormId, memory: Memory, size: u32) -> Option<FormId> {
        let Form { logical, stored: ty, extent, .. } = self[inner];
        let slot = Slot { name: Symbol::new("value"), ty, offset: 0, extent, packed: false };
        let name = format!("Stored_{}", module.type_name(logical));
        let (padding, extent) = pad(std::slice::from_ref(&slot), memory, size);
        let stored = self.define(module, &name, vec![slot], padding);
        Some(self.add(logical, stored, Shape::Wrapped(inner), extent))
    }

    /// A vector as the only field of a struct, in Metal's packed form.
    pub(super) fn wrap_packed(&mut self, module: &mut Module, ty: Type, memory: Memory) -> FormId {
        let (mut slots, name) = (Vec::new(), format!("Packed_{}", module.type_name(ty)));
        let inner = self.packed(module, ty, "value", 0, &mut slots);
        let (padding, extent) = pad(&slots, memory, 0);
        let stored = self.define(module, &name, slots, padding);
        self.add(ty, stored, Shape::Wrapped(inner), extent)
    }

    /// It is padded to at least `size` bytes.
    pub(super) fn structure(
        &mut self,
        module: &mut Module,
        id: StructId,
        memory: Memory,
        tight: bool,
        atomics: &[Vec<u32>],
        size: u32,
    ) -> Option<FormId> {
        let (ty, mut slots) = (module.types.intern(TypeKind::Struct(id)), Vec::new());
        let limit = if tight { memory.wanted.extent(module, ty).size } else { u32::MAX };
        let site = Site { name: String::new(), ty, offset: 0, limit, memory, tight, atomics: atomics.to_vec() };
        let members = self.members(module, &site, &mut slots)?;
        let (padding, extent) = pad(&slots, memory, size);
        let is_itself = |(member, index): (&Member, u32)| match *member {
            Member::At(at, form) => at == index && matches!(self[form].shape, Shape::Same),
            _ => false,
        };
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
        let mut order: Vec<usize> = (0..fields.len()).into_vec();
        order.retain(|&at| wanted.extent(module, fields[at].ty).size > 0 || ends_unbounded(module, fields[at].ty));
        slang_base::sort_by_key(&mut order, |&at| offsets[at]);
        if order.iter().rev().skip(1).any(|&at| ends_unbounded(module, fields[at].ty)) {
            return None;
        }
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
                atomics: site.atomics.iter().filter(leads_here).mapped(|path| path[1..].to_vec()),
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
            TypeKind::Vector(scalar, _) if self.has_packed_form(scalar) => {
                return Some(Member::At(first, self.packed(module, ty, &site.name, offset, slots)));
            }
            TypeKind::Vector(scalar, _) => memory.wanted.extent(module, Type::scalar(scalar)).size,
            TypeKind::Matrix { .. } if memory.wanted.order == MatrixOrder::ColumnMajor => {
                let columns = Site { ty: module.types.transposed(ty), memory: memory.by_rows(), ..site.clone() };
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
        let fields = slots.into_iter().mapped(|slot| Field::new(slot.name, slot.ty, Span::NONE));
        self.storage.padding.insert(module.types.structs.next_handle(), padding);
        module.types.invent_struct(name, fields, Span::NONE)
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
