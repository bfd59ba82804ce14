//! Initialiser lists, and the flat filling of arrays and structs that C allows.

use super::construct::Items;
use crate::{Builtin, DeclKind, Expr, ExprKind, Program, Ty, TyKind, codes};
use slang_base::{Span, limits};
use slang_syntax::ast::LanguageVersion;

impl Program {
    pub(super) fn convert_init_list(&mut self, list: Expr, ty: Ty) -> Expr {
        let (ExprKind::InitList(items), span) = (list.kind, list.span) else {
            return self.fail(codes::TYPE_MISMATCH, list.span, "an initialiser list cannot stand here");
        };
        let items = self.spread_packs(items);
        if self.types.has_error(ty) || items.iter().any(|item| item.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        if let Some(held) = self.builtin_arg(ty, Builtin::Optional).filter(|_| items.len() > 1) {
            let value = self.convert_init_list(Expr::new(ExprKind::InitList(items), Ty::INIT_LIST, span), held);
            return self.construct(ty, vec![value], span);
        }
        if items.is_empty() && self.is_resource(ty) {
            return self.fail(codes::NO_INIT_LIST, span, format!("a `{}` has no default value", self.show(ty)));
        }
        if items.is_empty() && self.is_interface(ty) && self.current_module().version >= LanguageVersion::V2026 {
            return self.fail(codes::DEFAULT_EXISTENTIAL, span, "an interface has no default value; name a type");
        }
        if items.is_empty() && self.has_only_generic_constructors(ty) {
            return Expr::new(ExprKind::Default, ty, span);
        }
        if self.has_own_constructor(ty) || (self.is_abstract(ty) && !items.is_empty()) {
            return self.construct(ty, items, span);
        }

        if items.is_empty() {
            return Expr::new(ExprKind::Default, ty, span);
        }
        if self.as_named(ty, DeclKind::Struct).is_some()
            && (self.builtin(ty) == Builtin::Optional || self.has_fitting_constructor(ty, &items))
        {
            return self.construct(ty, items, span);
        }
        if let TyKind::Array(element, length) = self.types.kind(ty) {
            return self.array_from(element, length, items, span);
        }
        if let Some(numeric) = self.numeric(ty)
            && (self.composes(numeric.shape, &items)
                || (items.len() == 1 && items[0].ty != Ty::INIT_LIST && self.conversion_cost(&items[0], ty).is_some()))
        {
            return self.construct(ty, items, span);
        }
        let is_vector = |ty| matches!(self.types.kind(ty), TyKind::Vector(..));
        if is_vector(ty) && items.iter().any(|item| is_vector(item.ty)) {
            return self.construct(ty, items, span);
        }
        if let Some(value) = self.memberwise(ty, &items, span) {
            return value;
        }
        if let Some(value) = self.quietly(|program| program.fill(ty, items.clone(), false, span)) {
            return value;
        }
        if let Some(value) = self.quietly(|program| program.construct(ty, items.clone(), span)) {
            return value;
        }
        self.fill(ty, items, true, span)
    }

    pub(super) fn array_from(&mut self, element: Ty, length: Ty, items: Vec<Expr>, span: Span) -> Expr {
        let limit = self.types.as_int(length).map_or(usize::MAX, |length| length as usize);
        // With no length to go by, plain numbers for elements that are structs can only be a flat list.
        let is_flat = items.iter().all(|item| self.types.as_scalar(item.ty).is_some());
        let innermost = std::iter::successors(Some(element), |&ty| self.element_type(ty)).last().unwrap_or(element);
        let flatten =
            items.len() > limit || self.numeric(innermost).is_some() || (self.is_plain_struct(element) && is_flat);
        let (mut items, mut parts) = (items.into_iter().peekable(), Vec::new());
        while items.peek().is_some() && parts.len() < limit {
            let left = items.len();
            parts.push(self.read_member(element, &mut items, flatten, span, 0));
            if items.len() == left {
                break;
            }
        }
        let length = if length == Ty::UNSIZED { self.types.int(parts.len() as i64) } else { length };
        let ty = self.types.intern(TyKind::Array(element, length));
        self.finish_list(Expr::new(ExprKind::Aggregate(parts), ty, span), items)
    }

    /// As in C: nested braces may be left out, and what is not given is defaulted.
    pub(super) fn fill(&mut self, ty: Ty, items: Vec<Expr>, flatten: bool, span: Span) -> Expr {
        let mut items = items.into_iter().peekable();
        let value = self.read_members(ty, &mut items, flatten, span, 0);
        self.finish_list(value, items)
    }

    fn finish_list(&mut self, value: Expr, mut rest: Items) -> Expr {
        match rest.next() {
            Some(_) if value.ty != Ty::ERROR => self.fail(
                codes::TOO_MANY_INITIALIZERS,
                value.span,
                format!("too many initialisers for `{}`", self.show(value.ty)),
            ),
            _ => value,
        }
    }

    fn read_members(&mut self, ty: Ty, items: &mut Items, flatten: bool, span: Span, depth: u32) -> Expr {
        // A struct that holds itself never comes to a member that takes an item.
        if depth > limits::NESTING_DEPTH {
            items.for_each(drop);
            let message = format!("the types that this list fills nest more than {} deep", limits::NESTING_DEPTH);
            return self.fail(codes::LIMIT_EXCEEDED, span, message);
        }
        let Some(members) = self.members_to_fill(ty, span).filter(|_| !self.has_own_constructor(ty)) else {
            return items.next().map_or(Expr::new(ExprKind::Default, ty, span), |item| self.convert(item, ty));
        };
        let mut values = Vec::new();
        for member in members {
            if member.decl.is_some_and(|field| !self.is_accessible(field) && !self.decls[field].is_defined()) {
                let message =
                    format!("`{}` has fields that are not accessible here, so it needs a constructor", self.show(ty));
                return self.fail(codes::NO_INIT_LIST, span, message);
            }
            values.push(match items.peek() {
                Some(_) => self.read_member(member.ty, items, flatten, span, depth + 1),
                None => member.default.unwrap_or(Expr::new(ExprKind::Default, member.ty, span)),
            });
        }
        self.assemble(ty, values, span)
    }

    /// With `flatten`, a scalar is one element of a vector rather than all of it.
    fn read_member(&mut self, ty: Ty, items: &mut Items, flatten: bool, span: Span, depth: u32) -> Expr {
        let is_whole = |program: &mut Self, item: &Expr| {
            let shapes = (
                program.numeric(item.ty).map(|numeric| numeric.shape),
                program.numeric(ty).map(|numeric| numeric.shape),
            );
            item.ty == Ty::INIT_LIST
                || (program.conversion_cost(item, ty).is_some() && (!flatten || shapes.0 == shapes.1))
        };
        match items.next_if(|item| is_whole(self, item)) {
            Some(item) => self.convert(item, ty),
            None => self.read_members(ty, items, flatten, span, depth),
        }
    }
}
