//! On Metal, slangc binds a `DescriptorHandle` in a loose uniform or a constant buffer as the resource that it names.
//!
//! Such a parameter gets a type with resources in place of its handles, which become handles again as they are loaded.

use crate::body::BodyLowerer;
use crate::emit::Emit;
use crate::{Lowerer, codes};
use slang_ir::{Op, Target, Type, TypeKind, Value};
use slang_sema::Ty;

impl Lowerer<'_> {
    fn binds_handles(&self) -> bool {
        self.request.follows_slangc && self.module.target == Target::Msl
    }

    pub fn handle_type(&mut self, resource: Type) -> TypeKind {
        if self.module.types.is_mixed_buffer(resource) {
            self.error(
                codes::NOT_SUPPORTED,
                "one handle cannot name both a constant buffer and what is bound beside it",
            );
        }
        TypeKind::DescriptorHandle(resource)
    }

    /// `ty` as a parameter has it.
    pub fn with_bound_handles(&mut self, ty: Type) -> Type {
        let types = &self.module.types;
        if !self.binds_handles()
            || !types.contains(ty, &|part| matches!(types.kind(part), TypeKind::DescriptorHandle(_)))
        {
            return ty;
        }
        match types.kind(ty) {
            TypeKind::DescriptorHandle(resource) => resource,
            TypeKind::Array(element, length) => {
                let element = self.with_bound_handles(element);
                self.module.types.intern(TypeKind::Array(element, length))
            }
            TypeKind::Struct(id) if !self.types.bound_structs.contains_key(&ty) => {
                let mut copy = types.structs[id].clone();
                copy.fields.iter_mut().for_each(|field| field.ty = self.with_bound_handles(field.ty));
                *self.types.bound_structs.entry(ty).or_insert(self.module.types.add_struct(copy))
            }
            _ => self.types.bound_structs[&ty],
        }
    }
}

impl BodyLowerer<'_, '_> {
    /// The lowered `ty`, if `pointer` leads to one whose handles are bound.
    pub fn type_with_handles(&mut self, pointer: Value, ty: Ty) -> Option<Type> {
        let declared = self.cx.binds_handles().then(|| self.cx.lower_type(ty))?;
        let stored = self.b().pointee_of(pointer);
        (stored != declared && stored == self.cx.with_bound_handles(declared)).then_some(declared)
    }

    pub fn load_with_handles(&mut self, pointer: Value, ty: Type) -> Value {
        fn load(b: &mut slang_ir::Builder, pointer: Value, ty: Type) -> Value {
            if b.pointee_of(pointer) == ty {
                return b.load(pointer);
            }
            if let TypeKind::DescriptorHandle(_) = b.module.types.kind(ty) {
                let resource = b.load(pointer);
                return b.emit(Op::HandleOf, &[resource], ty);
            }
            b.construct_with(ty, |b, index, part| {
                let pointer = b.part_pointer(pointer, index);
                load(b, pointer, part)
            })
        }
        load(&mut self.b(), pointer, ty)
    }
}
