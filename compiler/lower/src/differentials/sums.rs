//! Zeros and sums of differentials: `dzero` and `dadd` where a type does not define them.

use crate::Lowerer;
use crate::body::{BodyLowerer, Place, Val};
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Length, Type, TypeKind, Value};
use slang_sema::{Callee, Ty};

impl Lowerer<'_> {
    fn differential_method(&mut self, name: &str, ty: Ty) -> Callee {
        let interface = self.program.library_decl("IDifferentiable");
        let method = self.program.decls[interface]
            .members
            .iter()
            .copied()
            .find(|&member| self.program.decls[member].name.as_str() == name);
        Callee::new(method.unwrap_or(interface), self.program.types.list(&[ty]))
    }
}

impl BodyLowerer<'_, '_> {
    /// A struct's fields may have a `dzero` of their own.
    pub fn differential_zero(&mut self, ty: Ty) -> Val {
        let lowered = self.cx.lower_type(ty);
        let mut parts = Vec::new();
        for part in self.cx.program.field_types(ty) {
            let zero = self.cx.differential_method("dzero", part);
            let is_own = self.cx.program.numeric(part).is_none() && self.cx.program.differential(part) == Some(part);
            parts.push(if is_own { self.call(zero, Vec::new(), None).value } else { self.cx.zero(part).value });
        }
        if parts.is_empty() { self.cx.zero(ty) } else { Val { value: self.b().construct(lowered, &parts), ty } }
    }

    pub fn differential_sum(&mut self, a: Val, b: Val) -> Val {
        let value = if self.cx.is_dynamic(a.ty) { self.dynamic_sum(a, b) } else { self.sum_of_parts(a.value, b.value) };
        Val { value, ty: a.ty }
    }

    /// A dynamic differential of all zeros has no type, and unpacks as the zero of any.
    fn dynamic_sum(&mut self, a: Val, b: Val) -> Value {
        let tag = self.tag_of(a.value);
        let untyped = self.b().uint(0);
        let sum = self.b().variable_holding(b.value);
        let has_type = self.b().binary(BinaryOp::NotEqual, tag, untyped);
        let add = self.nested(|lowerer| {
            let dadd = lowerer.cx.differential_method("dadd", a.ty);
            let result = lowerer.call(dadd, vec![Place::Value(a), Place::Value(b)], Some(Place::Value(a)));
            let result = lowerer.adapt(result, a.ty);
            lowerer.b().store(sum, result.value);
        });
        self.b().branch(has_type, add, Vec::new());
        self.b().load(sum)
    }

    pub fn sum(&mut self, a: Value, b: Value) -> Value {
        let ty = self.b().type_of(a);
        let source =
            if let TypeKind::Struct(_) = self.cx.module.types.kind(ty) { self.cx.source_type(ty) } else { None };
        let Some(source) =
            source.filter(|&source| self.cx.program.differential(source) == Some(source) && !self.cx.is_optional(ty))
        else {
            return self.sum_of_parts(a, b);
        };
        let dadd = self.cx.differential_method("dadd", source);
        let args = [a, b].map_each(|value| Place::Value(Val { value, ty: source }));
        let sum = self.call(dadd, args.to_vec(), None).value;
        if let Some(slang_ir::Op::Call(function)) = self.draft.function.inst(sum).map(|inst| inst.op) {
            self.cx.differentials.unmarked.insert(function);
        }
        sum
    }

    fn sum_of_parts(&mut self, a: Value, b: Value) -> Value {
        let ty = self.b().type_of(a);
        match self.cx.module.types.kind(ty) {
            TypeKind::Array(_, Length::Fixed(count)) => {
                let sum = self.b().variable_holding(a);
                let other = self.b().variable_holding(b);
                let count = self.b().uint(count);
                self.count_up_to(count, |lowerer, index| {
                    let target = lowerer.b().element_pointer(sum, index);
                    let source = lowerer.b().element_pointer(other, index);
                    let addend = lowerer.b().load(source);
                    lowerer.add_to(target, addend);
                });
                self.b().load(sum)
            }
            TypeKind::Struct(_) => {
                let pairs = self.b().parts(a).into_iter().zip(self.b().parts(b));
                let parts = pairs.mapped(|(a, b)| self.sum(a, b));
                self.b().construct(ty, &parts)
            }
            // Whether an `Optional` has a value.
            _ if ty == Type::BOOL => self.b().binary(BinaryOp::Or, a, b),
            _ if self.cx.tracked(ty).is_some() => self.b().binary(BinaryOp::Add, a, b),
            _ => a,
        }
    }

    pub fn add_to(&mut self, pointer: Value, addend: Value) {
        let old = self.b().load(pointer);
        let sum = self.sum(old, addend);
        self.b().store(pointer, sum);
    }
}
