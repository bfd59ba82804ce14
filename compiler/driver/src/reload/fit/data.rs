//! Whether the new code reads the host's bytes as the old did.

use super::{Comparison, predecessor};
use crate::reflect::{Access, BitField, Enum, EnumCase, Field, Type};

/// Where a value is.
#[derive(Clone)]
pub struct Place {
    /// For messages.
    pub name: String,
    /// Whether the shader may write it, so that the host may read what the new code leaves there.
    pub is_writable: bool,
}

impl Place {
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), is_writable: false }
    }

    fn field(&self, name: &str) -> Self {
        Self { name: format!("{}.{name}", self.name), ..*self }
    }
}

/// False for a resource that is bound beside its struct, and is compared as a binding.
fn takes_bytes(field: &Field) -> bool {
    field.size > 0 || matches!(field.ty, Type::Array { length: None, stride: 1.., .. })
}

impl Comparison<'_> {
    pub(super) fn types(&mut self, place: &Place, old: &Type, new: &Type) {
        match (old, new) {
            (Type::Struct(old), Type::Struct(new)) => {
                if self.compared_structs.insert((*old, *new, place.is_writable)) {
                    self.pending_structs.push((place.clone(), *old, *new));
                }
            }
            (Type::Enum(old), Type::Enum(new)) => self.enums(place, &self.old[*old], &self.new[*new]),
            (Type::Handle { resource: old, .. }, Type::Handle { resource: new, .. }) => self.types(place, old, new),
            (Type::Pointer { pointee, stride, .. }, Type::Pointer { pointee: new_pointee, stride: new_stride, .. }) => {
                self.strides(place, *stride, *new_stride);
                self.types(&Place { is_writable: true, ..place.clone() }, pointee, new_pointee);
            }
            (
                Type::Array { element, length, stride },
                Type::Array { element: new_element, length: new_length, stride: new_stride },
            ) if length == new_length => {
                self.strides(place, *stride, *new_stride);
                self.types(place, element, new_element);
            }
            (
                Type::Buffer { kind, access, element, size, .. },
                Type::Buffer { kind: new_kind, access: new_access, element: new_element, size: new_size, .. },
            ) if kind == new_kind && access == new_access => {
                if kind.holds_array() {
                    self.strides(place, *size, *new_size);
                } else if new_size > size {
                    self.refuse(format!("`{}` has grown from {size} bytes to {new_size}", place.name));
                }
                self.types(&Place { is_writable: *access != Access::Read, ..place.clone() }, element, new_element);
            }
            // `Atomic<T>` is stored as `T`.
            (Type::Scalar(old) | Type::Atomic(old), Type::Scalar(new) | Type::Atomic(new)) if old == new => {}
            _ if old == new => {}
            _ => {
                let reason = match (self.old.type_name(old), self.new.type_name(new)) {
                    (old, new) if old == new => format!("the layout or format of `{}` has changed", place.name),
                    (old, new) => format!("`{}` has changed from {old} to {new}", place.name),
                };
                self.refuse(reason);
            }
        }
    }

    fn strides(&mut self, place: &Place, old: u32, new: u32) {
        if old != new {
            self.refuse(format!("the elements of `{}` were {old} bytes apart, and are {new}", place.name));
        }
    }

    pub(super) fn pending_structs(&mut self) {
        while let Some((place, old, new)) = self.pending_structs.pop() {
            let fields = [&self.old[old].fields[..], &self.new[new].fields[..]];
            for field in fields[1].iter().filter(|field| takes_bytes(field)) {
                let is_in_place = |old: &Field| takes_bytes(old) && old.offset == field.offset;
                let place = place.field(&field.name);
                match predecessor(field, fields, |field| &field.name, is_in_place) {
                    None => self.refuse(format!("`{}` is new, so the program gives it no value", place.name)),
                    Some(old) if old.offset != field.offset => {
                        self.refuse(format!("`{}` has moved from byte {} to {}", place.name, old.offset, field.offset));
                    }
                    Some(old) => {
                        self.types(&place, &old.ty, &field.ty);
                        self.bit_fields(&place, &old.bit_fields, &field.bit_fields);
                    }
                }
            }
        }
    }

    fn bit_fields(&mut self, word: &Place, old: &[BitField], new: &[BitField]) {
        for bits in new {
            let is_in_place = |old: &BitField| (old.offset, old.width) == (bits.offset, bits.width);
            if !predecessor(bits, [old, new], |bits| &bits.name, is_in_place).is_some_and(is_in_place) {
                self.refuse(format!("the bit field `{}` in `{}` is new, or has other bits", bits.name, word.name));
            }
        }
    }

    pub(super) fn enums(&mut self, place: &Place, old: &Enum, new: &Enum) {
        if old.scalar != new.scalar {
            self.refuse(format!("`{}` was stored as {}, and is {}", new.name, old.scalar.name(), new.scalar.name()));
        }
        for case in &new.cases {
            let is_in_place = |old: &EnumCase| old.value == case.value;
            let name = format!("{}.{}", new.name, case.name);
            match predecessor(case, [&old.cases, &new.cases], |case| &case.name, is_in_place) {
                Some(old) if old.value != case.value => {
                    self.refuse(format!("`{name}` has changed from {} to {}", old.value, case.value));
                }
                None if place.is_writable && !old.cases.iter().any(is_in_place) => {
                    self.refuse(format!("`{name}` is new, so the program could not read it from `{}`", place.name));
                }
                _ => {}
            }
        }
    }
}
