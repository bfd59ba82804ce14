//! The buffers that only Metal needs. They come last, so that all other indices are the ones that slangc gives.

use slang_ir::{GlobalId, Length, Op, Placement, Slot, Type, TypeKind};

use super::{Binder, Class};

impl Binder<'_> {
    /// Gives each unbounded array of resources a buffer, and returns the one for the lengths of buffers.
    pub(super) fn fit_to_metal(&mut self, placements: &mut [(GlobalId, Placement)]) -> Option<Slot> {
        let module = self.counter.module;
        for (global, placement) in placements {
            self.place_unbounded(module.global_type(*global), placement, false);
        }
        let asks_lengths = !module.functions_with(&|inst| inst.op == Op::ArrayLength).is_empty();
        asks_lengths.then(|| self.allocate(Class::Constant, 1, None))
    }

    fn place_unbounded(&mut self, ty: Type, placement: &mut Placement, is_unbounded: bool) {
        let types = &self.counter.module.types;
        let has_sampler = match types.kind(ty) {
            TypeKind::Array(element, length) => {
                return self.place_unbounded(element, placement, is_unbounded || length == Length::Unbounded);
            }
            TypeKind::Struct(_) => {
                let parts = types.fields(ty).iter().zip(&mut placement.parts);
                return parts.for_each(|(field, part)| self.place_unbounded(field.ty, part, is_unbounded));
            }
            TypeKind::Texture(texture) => texture.combined,
            _ => false,
        };
        if is_unbounded {
            // Each sampler lies beside its texture.
            placement.second_slot = placement.second_slot.filter(|_| !has_sampler);
            for slot in placement.slot.iter_mut().chain(&mut placement.second_slot) {
                *slot = self.allocate(Class::Constant, 1, None);
            }
        }
        if let Some(buffer) = types.as_buffer(ty) {
            placement.parts.iter_mut().for_each(|part| self.place_unbounded(buffer.element, part, is_unbounded));
        }
    }
}
