//! Conversions between concrete types.

use crate::body::{BodyLowerer, Place, Step, Val};
use crate::codes;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{BinaryOp, Scalar, Type, TypeKind, Value};
use slang_sema::{Builtin, Ty};

impl BodyLowerer<'_, '_> {
    /// The same value under another type: into or out of an interface, at any depth, or as a cast converts it.
    pub fn adapt(&mut self, value: Val, ty: Ty) -> Val {
        if value.ty == ty {
            return value;
        }
        if self.cx.is_dynamic(ty) || self.cx.is_dynamic(value.ty) {
            return self.adapt_dynamic(value, ty);
        }
        let from = self.cx.lower_type(value.ty);
        let to = self.cx.lower_type(ty);
        let converted = match (self.cx.module.types.kind(from), self.cx.module.types.kind(to)) {
            _ if from == to => value.value,
            _ if self.cx.has_run_away => self.b().zero(to),
            (TypeKind::Struct(_), TypeKind::Struct(_)) if self.cx.program.builtin(ty) == Builtin::Optional => {
                self.adapt_optional(value, ty)
            }
            (TypeKind::Struct(_), TypeKind::Struct(_)) | (TypeKind::Array(..), TypeKind::Array(..)) => {
                self.adapt_parts(value, ty)
            }
            _ => self.convert_value(value.value, to),
        };
        Val { value: converted, ty }
    }

    /// The types of a struct's fields, or of the elements of a tuple or an array.
    pub fn part_types(&mut self, ty: Ty) -> Vec<Ty> {
        let lowered = self.cx.lower_type(ty);
        match (self.cx.program.pack_items(ty), self.cx.program.element_type(ty)) {
            (Some(items), _) => items.to_vec(),
            (_, Some(element)) => vec![element; self.cx.module.types.part_count(lowered).unwrap_or(0) as usize],
            _ => self.cx.program.field_types(ty),
        }
    }

    fn adapt_parts(&mut self, value: Val, ty: Ty) -> Value {
        let sources = self.part_types(value.ty);
        let targets = self.part_types(ty);
        let lowered = self.cx.lower_type(ty);
        if sources.len() != targets.len() {
            let message =
                format!("a `{}` cannot be kept as a `{}`", self.cx.program.show(value.ty), self.cx.program.show(ty));
            return self.cx.fail(codes::TYPE_MISMATCH, message, ty).value;
        }
        let mut parts = Vec::new();
        for ((source, target), index) in sources.into_iter().zip(targets).zip(0..) {
            let part = Val { value: self.b().part(value.value, index), ty: source };
            parts.push(self.adapt(part, target).value);
        }
        self.b().construct(lowered, &parts)
    }

    fn adapt_optional(&mut self, value: Val, ty: Ty) -> Value {
        let held = self.part_types(value.ty)[0];
        let wanted = self.part_types(ty)[0];
        let has_value = self.b().field(value.value, 1);
        self.optional_if(has_value, ty, |lowerer| {
            let held = lowerer.step(Place::Value(value), Step::Field(0), held);
            let held = lowerer.load(&held);
            lowerer.adapt(held, wanted).value
        })
    }

    /// An `Optional` that holds what `make` gives if `condition` holds.
    pub fn optional_if(&mut self, condition: Value, ty: Ty, make: impl FnOnce(&mut Self) -> Value) -> Value {
        let none = self.cx.zero(ty).value;
        let lowered = self.cx.lower_type(ty);
        if self.b().as_int(condition) == Some(0) {
            return none;
        }
        let result = self.b().variable_holding(none);
        let then = self.nested(|lowerer| {
            let parts = vec![make(lowerer), lowerer.b().bool(true)];
            let some = lowerer.b().construct(lowered, &parts);
            lowerer.b().store(result, some);
        });
        self.b().branch(condition, then, Vec::new());
        self.b().load(result)
    }

    /// Between numbers of any shapes, and pointers.
    pub fn convert_value(&mut self, value: Value, ty: Type) -> Value {
        let from = self.b().type_of(value);
        let kinds = (self.cx.module.types.kind(from), self.cx.module.types.kind(ty));
        let element = self.cx.module.types.scalar_of(ty);
        let mut b = self.b();
        match (kinds, element) {
            _ if from == ty => value,
            ((_, TypeKind::Void), _) => b.zero(ty),
            ((TypeKind::Pointer(source), _), _) if source.space != slang_ir::AddressSpace::Device => {
                self.as_stored_address(value, ty)
            }
            ((TypeKind::Pointer(_), TypeKind::Scalar(Scalar::Bool)), _) => {
                let null = b.zero(from);
                b.binary(BinaryOp::NotEqual, value, null)
            }
            ((TypeKind::Pointer(_), TypeKind::Scalar(scalar)), _) => {
                let address = b.bitcast(value, Type::scalar(Scalar::U64));
                b.convert(address, scalar)
            }
            ((TypeKind::Scalar(_), TypeKind::Pointer(_)), _) => {
                let address = b.convert(value, Scalar::U64);
                b.bitcast(address, ty)
            }
            ((TypeKind::Pointer(_), _) | (_, TypeKind::Pointer(_)), _) => b.bitcast(value, ty),
            (_, Some(element)) if b.module.types.scalar_of(from).is_some() => {
                let shaped = b.module.types.with_scalar(ty, b.module.types.scalar_of(from).unwrap_or(element));
                if let TypeKind::Scalar(_) = kinds.0 {
                    let value = b.convert(value, element);
                    return b.splat(value, ty);
                }
                let value = self.reshape(value, shaped);
                self.b().convert(value, element)
            }
            _ => {
                self.cx.error(codes::TYPE_MISMATCH, "there is no such conversion for these generic arguments");
                self.b().zero(ty)
            }
        }
    }

    /// The address of a variable may change its qualifiers, and nothing else.
    fn as_stored_address(&mut self, pointer: Value, ty: Type) -> Value {
        if self.b().pointee_of(pointer) == self.cx.module.types.pointee(ty)
            && self.cx.module.types.as_pointer(ty).is_some()
        {
            return pointer;
        }
        self.cx.error(codes::INVALID_ADDRESS, "only a pointer to device memory can be cast");
        self.b().zero(ty)
    }

    /// Truncates, or takes the same scalars in another shape.
    fn reshape(&mut self, value: Value, ty: Type) -> Value {
        match (self.b().kind_of(value), self.cx.module.types.kind(ty)) {
            (from, to) if from == to => value,
            (TypeKind::Vector(_, long), TypeKind::Vector(_, short)) if short < long => {
                self.b().swizzle(value, &[0, 1, 2][..short as usize])
            }
            (TypeKind::Matrix { rows: height, columns: width, .. }, TypeKind::Matrix { rows, columns, .. })
                if rows <= height && columns <= width =>
            {
                let row_type = self.cx.module.types.part(ty, 0);
                let mut kept = Vec::new();
                for row in 0..rows {
                    let row = self.b().part(value, row);
                    kept.push(self.reshape(row, row_type));
                }
                self.b().construct(ty, &kept)
            }
            _ => self.compose(&[value], ty),
        }
    }

    /// A vector or matrix from the first scalars of `parts`.
    pub fn compose(&mut self, parts: &[Value], ty: Type) -> Value {
        let count = self.cx.module.types.part_count(ty);
        let row = self.cx.module.types.part(ty, 0);
        if count == Some(parts.len() as u32) && parts.iter().all(|&part| self.b().type_of(part) == row) {
            return self.b().construct(ty, parts);
        }
        let mut scalars = Vec::new();
        parts.iter().for_each(|&part| self.scalars_of(part, &mut scalars));
        self.assemble(ty, &mut scalars.into_iter())
    }

    fn scalars_of(&mut self, value: Value, scalars: &mut Vec<Value>) {
        match self.b().kind_of(value) {
            TypeKind::Vector(..) | TypeKind::Matrix { .. } => {
                self.b().parts(value).into_iter().for_each(|part| self.scalars_of(part, scalars))
            }
            _ => scalars.push(value),
        }
    }

    fn assemble(&mut self, ty: Type, scalars: &mut dyn Iterator<Item = Value>) -> Value {
        let Some(count) = self.cx.module.types.part_count(ty) else {
            return scalars.next().unwrap_or_else(|| {
                self.cx
                    .error(codes::TYPE_MISMATCH, "with these generic arguments, there are too few elements to convert");
                self.b().zero(ty)
            });
        };
        let part = self.cx.module.types.part(ty, 0);
        let parts = (0..count).mapped(|_| self.assemble(part, scalars));
        self.b().construct(ty, &parts)
    }
}
