//! Aggregates, and the defaults of fields, parameters and whole types.

use crate::body::{BodyLowerer, Frame, Place, Step, Val};
use crate::codes;
use crate::emit::Emit;
use slang_base::lists::*;
use slang_ir::{Length, TypeKind, Value};
use slang_sema::{Body, DeclId, DeclKind, Expr, ExprKind, List, Ty, TyKind};

/// The most defaults that are written out after the elements of a list.
const LONGEST_PADDING: usize = 1 << 16;

impl BodyLowerer<'_, '_> {
    /// The default of a parameter, or of a field of `this`.
    pub fn initializer(&mut self, decl: DeclId, args: List, this: Option<Place>) -> Val {
        let args = self.concrete_list(args);
        let body = self.cx.program.body(decl);
        let mut frame = Frame::new(self.cx.program.types.items(args), body.clone());
        frame.exits.inlining = self.frame.exits.inlining + 1;
        if let Some(first) = frame.locals.first_mut() {
            *first = this;
        }
        match body.as_ref().and_then(|body| body.initial_value()) {
            Some(value) if frame.exits.inlining < slang_base::limits::INSTANTIATION_DEPTH => {
                self.in_frame(frame, |lowerer| lowerer.actual(value))
            }
            _ => self.cx.fail(
                codes::RECURSION,
                format!("the default of `{}` depends on itself", self.cx.program.decls[decl].name),
                Ty::ERROR,
            ),
        }
    }

    pub fn aggregate(&mut self, parts: &[Expr], ty: Ty) -> Val {
        let lowered = self.cx.lower_type(ty);
        if parts.iter().any(|part| self.cx.program.is_pack(part.ty)) && self.cx.program.pack_items(ty).is_some() {
            let whole = self.gather(parts, ty, |lowerer, part| Place::Value(lowerer.expr(part)));
            return self.load(&whole);
        }
        if parts.iter().any(|part| self.reads_this(part)) {
            return self.aggregate_in_order(parts, ty);
        }
        let mut values = Vec::with_capacity(parts.len());
        for (part, index) in parts.iter().zip(0..self.cx.module.types.part_count(lowered).unwrap_or(u32::MAX)) {
            let value = self.expr(part).value;
            let wanted = self.cx.module.types.part(lowered, index);
            values.push(self.as_stored(value, wanted));
        }
        match (self.cx.module.types.kind(lowered), self.cx.program.element_type(ty)) {
            (TypeKind::Array(_, Length::Fixed(count)), Some(element)) if count as usize > values.len() => {
                if count as usize - values.len() > LONGEST_PADDING {
                    let defaults = self.default_value(ty).value;
                    return self.overwritten_from_start(defaults, values, ty);
                }
                values.resize(count as usize, self.default_value(element).value);
            }
            (TypeKind::Array(_, Length::Specialized(_)), Some(_)) => {
                let zero = self.cx.zero(ty).value;
                return self.overwritten_from_start(zero, values, ty);
            }
            (TypeKind::Array(..) | TypeKind::Struct(_), _) => {}
            _ => return self.cx.zero(ty),
        }
        Val { value: self.b().construct(lowered, &values), ty }
    }

    /// Whether it is the default of a field, and reads other fields.
    fn reads_this(&mut self, part: &Expr) -> bool {
        let ExprKind::Initializer(field, _) = part.kind else { return false };
        let uses_this = |body: &Body| body.locals.iter().next().is_some_and(|(_, this)| this.is_used);
        self.cx.program.decls[field].kind == DeclKind::Field
            && self.cx.program.body(field).is_some_and(|body| uses_this(&body))
    }

    /// A field's default may read the fields before it.
    fn aggregate_in_order(&mut self, parts: &[Expr], ty: Ty) -> Val {
        let zero = self.cx.zero(ty).value;
        let whole = Place::Pointer(self.b().variable_holding(zero), ty);
        for (part, index) in parts.iter().zip(0..) {
            let wanted = self.concrete(part.ty);
            let value = match part.kind {
                ExprKind::Initializer(field, args) => self.initializer(field, args, Some(whole.clone())),
                _ => self.actual(part),
            };
            let value = self.adapt(value, wanted);
            let field = self.step(whole.clone(), Step::Field(index), wanted);
            // A field that has no derivative drops one here, as it does in any other list.
            let lowered = self.cx.lower_type(ty);
            let is_dropped = self.is_differentiating() && self.cx.tracked_field(lowered, index).is_none();
            let value = if is_dropped { self.without_derivative(value.value) } else { value.value };
            self.store(&field, value);
        }
        self.load(&whole)
    }

    /// An array that is too long to list, or whose length is specialised, starts with these elements.
    fn overwritten_from_start(&mut self, whole: Value, elements: Vec<Value>, ty: Ty) -> Val {
        let mut b = self.b();
        let array = b.variable_holding(whole);
        for (value, index) in elements.into_iter().zip(0..) {
            let element = b.part_pointer(array, index);
            b.store(element, value);
        }
        Val { value: b.load(array), ty }
    }

    /// What `{}` gives.
    pub fn default_value(&mut self, ty: Ty) -> Val {
        let lowered = self.cx.lower_type(ty);
        if self.cx.program.diagnostics.has_errors() {
            return self.cx.zero(ty);
        }
        if let TyKind::Array(element, _) = self.cx.program.types.kind(ty) {
            let element = self.default_value(element).value;
            let is_zero = matches!(element, Value::Const(constant) if self.cx.module.is_zero(constant));
            return if is_zero { self.cx.zero(ty) } else { Val { value: self.b().splat(element, lowered), ty } };
        }
        if let Some(items) = self.cx.program.pack_items(ty) {
            let parts = items.iter().mapped(|&item| self.default_value(item).value);
            return Val { value: self.b().construct(lowered, &parts), ty };
        }
        match self.cx.program.default_value(ty).filter(|_| self.cx.program.builtin(ty) != slang_sema::Builtin::Optional)
        {
            Some(value) => self.closed_expr(&value),
            None => self.cx.zero(ty),
        }
    }

    /// An expression that the checker made for concrete types, and which names no local.
    pub fn closed_expr(&mut self, value: &Expr) -> Val {
        let mut frame = Frame::default();
        frame.exits.inlining = self.frame.exits.inlining;
        self.in_frame(frame, |lowerer| lowerer.expr(value))
    }
}
