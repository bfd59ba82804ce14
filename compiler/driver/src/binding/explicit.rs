//! The bindings that the user chose, with `[vk::binding]`, `register` and the command line's shifts.

use slang_base::Span;
use slang_base::lists::*;
use slang_ir::{Annotations, Length, Register, Slot, Target, Type, TypeKind};

use super::{Binder, Bound, Class, Footprint};
use crate::codes;

impl Binder<'_> {
    pub(super) fn bind_explicit(&mut self, bound: &mut Bound) {
        let module = self.counter.module;
        let global = &module.globals[bound.global];
        let annotations = &global.annotations;
        if let Some(index) = annotations.input_attachment {
            self.fix(bound, Class::Attachment, Slot { index, space: 0 }, Span::NONE);
        }
        if module.target != Target::Hlsl {
            self.note_idle_slot(bound, annotations);
        }
        if self.counter.uses_descriptors() {
            return self.bind_descriptor(bound, annotations);
        }
        for register in &annotations.registers {
            self.bind_register(bound, register);
        }
    }

    fn bind_register(&mut self, bound: &mut Bound, register: &Register) {
        let (module, span) = (self.counter.module, register.span);
        let (is_metal, element) = (module.target == Target::Msl, module.types.innermost(bound.ty));
        let own = self.counter.own_classes(element);
        let mut class = register.class.and_then(Class::of_register);
        // Metal has buffers where Direct3D has `t` and `u` registers.
        if is_metal && own.first() == Some(&Class::Constant) && class.is_some_and(|class| class != Class::Sampler) {
            class = Some(Class::Constant);
        }
        let space = register.space.unwrap_or(0);
        let shift = class.and_then(|class| self.shift(class, space)).unwrap_or(0);
        let slot = Slot { index: register.index.saturating_add_signed(shift), space };
        let is_unbounded = matches!(module.types.kind(bound.ty), TypeKind::Array(_, Length::Unbounded));
        match class {
            Some(class) if is_unbounded && own.contains(&class) => {
                (bound.placed_as, bound.footprint) = (element, Footprint::of(&own));
                self.fix(bound, class, slot, span);
                self.taken.claim(class, slot, u32::MAX);
            }
            Some(class) if bound.footprint[class] > 0 => {
                let gives_way = is_metal && !self.claim_on_metal(bound, class, slot, span);
                if !gives_way {
                    self.fix(bound, class, slot, span);
                }
            }
            _ if register.space.is_some() => self.fix_space(bound, space, span),
            _ => {}
        }
    }

    /// Metal has no spaces, and one class for `t`, `u` and `b` buffers, so registers that Direct3D keeps apart may
    /// meet. False if this one must give way. slangc's numbers are kept for what the code does not use.
    fn claim_on_metal(&mut self, bound: &Bound, class: Class, slot: Slot, span: Span) -> bool {
        let (module, count, flat) = (self.counter.module, bound.footprint[class], Slot { space: 0, ..slot });
        let used = self.used.get_or_insert_with(|| module.globals_used_by(&module.reachable()));
        if self.options.follows_slangc && !used.contains(&bound.global) {
            return true;
        }
        if self.taken_on_metal.find(class, flat, count) != flat {
            if self.options.follows_slangc {
                let message = "another parameter has this index on Metal, so this one takes the first that is free";
                self.diagnostics.warning(codes::OVERLAPPING_BINDINGS, span, message);
            }
            return false;
        }
        self.taken_on_metal.claim(class, flat, count);
        if slot != flat {
            self.taken.claim(class, flat, count);
        }
        true
    }

    fn bind_descriptor(&mut self, bound: &mut Bound, annotations: &Annotations) {
        if let Some((slot, span)) = annotations.binding {
            if bound.footprint[Class::Descriptor] > 0 {
                return self.fix(bound, Class::Descriptor, slot, span);
            }
            if bound.footprint[Class::Space] > 0 && slot.index != 0 {
                let message =
                    format!("a parameter block takes the whole of set {}, so its binding must be 0", slot.space);
                self.diagnostics.error(codes::BLOCK_NEEDS_BINDING_ZERO, span, message);
            }
            return self.fix_space(bound, slot.space, span);
        }
        if let Some((class, Slot { index, space }, span)) = self.vulkan_register(bound, annotations)
            && bound.footprint[Class::Descriptor] > 0
        {
            let shift = self.shift(class, space);
            if shift.is_none() {
                let message = "this register is taken as the binding; add `[vk::binding]` to choose one";
                self.diagnostics.warning(codes::REGISTER_WITHOUT_BINDING, span, message);
            }
            bound.shifted_from = shift.map(|_| class);
            self.fix(
                bound,
                Class::Descriptor,
                Slot { index: index.saturating_add_signed(shift.unwrap_or(0)), space },
                span,
            );
        }
    }

    /// The register that stands in for a `[vk::binding]`. A combined texture has two, neither with a better claim.
    fn vulkan_register(&self, bound: &Bound, annotations: &Annotations) -> Option<(Class, Slot, Span)> {
        let numbered = |register: &Register| {
            let slot = Slot { index: register.index, space: register.space.unwrap_or(0) };
            Some((Class::of_register(register.class?)?, slot, register.span))
        };
        let (class, slot, span) = annotations.registers.iter().find_map(numbered)?;
        let is_ambiguous = annotations.registers.len() > 1 || self.shift(class, slot.space).is_none();
        (!(self.is_combined_texture(bound.ty) && is_ambiguous)).then_some((class, slot, span))
    }

    /// slangc reads a register as a Vulkan binding even for what takes none, such as push constants, and even on Metal.
    fn note_idle_slot(&mut self, bound: &mut Bound, annotations: &Annotations) {
        let Some((class, slot, _)) = self.vulkan_register(bound, annotations) else { return };
        let has_binding = annotations.binding.is_some();
        if bound.footprint[Class::Descriptor] > 0 || has_binding && self.counter.uses_descriptors() {
            return;
        }
        if !has_binding && self.shift(class, slot.space).is_none() {
            self.taken.claim(Class::Descriptor, slot, 1);
            bound.idle_slot = Some((Class::Descriptor, slot));
        } else if bound.footprint[class] == 0 {
            bound.idle_slot = Some((class, Slot::default()));
        }
    }

    pub(super) fn is_combined_texture(&self, ty: Type) -> bool {
        matches!(self.counter.module.types.kind(ty), TypeKind::Texture(texture) if texture.combined)
    }

    /// What the command line adds to registers of this class and space.
    pub(super) fn shift(&self, class: Class, space: u32) -> Option<i32> {
        let shifts =
            self.options.register_shifts.iter().filter(|shift| Class::of_register(shift.class.letter()) == Some(class));
        let exact = shifts.clone().rfind(|shift| shift.space == Some(space));
        exact.or_else(|| shifts.clone().rfind(|shift| shift.space.is_none())).map(|shift| shift.by)
    }

    fn fix_space(&mut self, bound: &mut Bound, space: u32, span: Span) {
        self.block_in_space_zero |= space == 0 && bound.footprint[Class::Space] > 0;
        self.fix(bound, Class::Space, Slot { index: space, space: 0 }, span);
    }

    fn fix(&mut self, bound: &mut Bound, class: Class, slot: Slot, span: Span) {
        if bound.footprint[class] == 0 {
            return;
        }
        bound.start[class] = slot;
        bound.is_explicit[class] = true;
        if !self.taken.claim(class, slot, bound.footprint[class]) && !span.is_none() {
            let message =
                format!("the binding of `{}` overlaps another", self.counter.module.globals[bound.global].name);
            self.diagnostics.warning(codes::OVERLAPPING_BINDINGS, span, message);
        }
    }
}
