//! Hands the slots of a parameter out to the resources within it.
//!
//! An array of structs is bound as a struct of arrays, so all of one field's registers come before the next field's.

use slang_base::lists::*;
use slang_ir::layout::default_length;
use slang_ir::{Length, Placement, Slot, Type, TypeKind};

use super::{Class, Counter, Footprint, PerClass};

/// The next free slot of each class.
pub type Cursor = PerClass<Slot>;

impl Cursor {
    pub fn advance(&mut self, by: &Footprint) {
        for class in by.classes() {
            self[class].index = self[class].index.saturating_add(by[class]);
        }
    }
}

/// The arrays around what is being placed.
#[derive(Clone, Copy)]
enum Repeat {
    Times(u32),
    /// Each resource takes a whole register space.
    Unbounded,
}

impl Counter<'_> {
    pub fn place(&self, ty: Type, mut cursor: Cursor) -> Placement {
        self.place_next(ty, &mut cursor, Repeat::Times(1))
    }

    fn place_next(&self, ty: Type, cursor: &mut Cursor, repeat: Repeat) -> Placement {
        let types = &self.module.types;
        match types.kind(ty) {
            TypeKind::Struct(_) if self.footprint(ty).is_empty() && !types.holds_resource(ty) => Placement::default(),
            TypeKind::Struct(_) => {
                let parts = types.fields(ty).iter().mapped(|field| self.place_next(field.ty, cursor, repeat));
                Placement { parts, ..Placement::default() }
            }
            TypeKind::Array(element, length) => {
                let repeat = match (repeat, length) {
                    (_, Length::Unbounded) if !self.uses_descriptors() => Repeat::Unbounded,
                    (Repeat::Times(outer), _) => {
                        Repeat::Times(outer.saturating_mul(default_length(self.module, length).max(1)))
                    }
                    (Repeat::Unbounded, _) => Repeat::Unbounded,
                };
                self.place_next(element, cursor, repeat)
            }
            TypeKind::Buffer(buffer) if self.takes_space(ty, buffer) => {
                let start = Slot { index: 0, space: cursor[Class::Space].index };
                let mut inner = *cursor;
                inner.advance(&Footprint::of(&[Class::Space]));
                for class in Class::ALL.into_iter().filter(|class| class.lives_in_space()) {
                    inner[class] = start;
                }
                let placement = self.place_resource(ty, &mut inner, repeat);
                cursor.advance(&self.footprint(ty));
                placement
            }
            _ => self.place_resource(ty, cursor, repeat),
        }
    }

    fn place_resource(&self, ty: Type, cursor: &mut Cursor, repeat: Repeat) -> Placement {
        let slots = self.own_classes(ty).into_iter().map(|class| {
            let (start, taken) = match repeat {
                Repeat::Times(count) => (cursor[class], Footprint::of(&[class]).times(count)),
                Repeat::Unbounded => {
                    (Slot { index: 0, space: cursor[Class::Space].index }, Footprint::of(&[Class::Space]))
                }
            };
            cursor.advance(&taken);
            start
        });
        let slots: Vec<Slot> = slots.into_vec();
        let (slot, second_slot) = (slots.first().copied(), slots.get(1).copied());
        let parts = match self.module.types.kind(ty) {
            TypeKind::Buffer(buffer) if self.is_argument_buffer(buffer) => vec![Placement::default()],
            TypeKind::Buffer(buffer) if !buffer.kind.holds_array() => {
                vec![self.place_next(buffer.element, cursor, repeat)]
            }
            _ => Vec::new(),
        };
        Placement { slot, second_slot, parts }
    }
}
