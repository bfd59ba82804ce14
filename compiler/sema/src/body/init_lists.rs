//! Initialiser lists, and the flat filling of arrays and structs that C allows.

use super::BodyChecker;
use super::construct::Items;
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Span, limits};
use slang_syntax::ast::LanguageVersion;

use std::rc::Rc;

/// Retries follow closely on the failure, so the search for one need not grow with the function.
const REMEMBERED_LISTS: usize = 256;

/// What a scalar in a list gives, where a vector or a matrix is due.
#[derive(Clone, Copy, PartialEq)]
enum Scalars {
    /// All of it, as an argument would.
    Splat,
    /// Its next element, as in C.
    Flatten,
}

impl BodyChecker<'_> {
    pub(super) fn convert_init_list(&mut self, list: Expr, ty: Ty) -> Expr {
        let (ExprKind::InitList(items), span) = (list.kind, list.span) else {
            return self.fail(codes::TYPE_MISMATCH, list.span, "an initialiser list cannot stand here");
        };
        // A list is read in several ways before it is given up, and each way would try every list within it again.
        let is_this = |(other, other_ty): &(Rc<[Expr]>, Ty)| Rc::ptr_eq(other, &items) && *other_ty == ty;
        let errors = self.db.view.quiet_errors;
        if errors.is_some() && self.frame.unfit_lists.iter().rev().take(REMEMBERED_LISTS).any(is_this) {
            return self.fail(codes::TYPE_MISMATCH, span, "this list does not fit");
        }
        let value = self.value_from_list(items.to_vec(), ty, span);
        if self.db.view.quiet_errors != errors {
            self.frame.unfit_lists.push((items, ty));
        }
        value
    }

    fn value_from_list(&mut self, items: Vec<Expr>, ty: Ty, span: Span) -> Expr {
        let items = self.spread_packs(items);
        if self.db.types.has_error(ty) || items.iter().any(|item| item.ty == Ty::ERROR) {
            return Expr::error(span);
        }
        if let Some(held) = self.db.builtin_arg(ty, Builtin::Optional).filter(|_| items.len() > 1) {
            let value = self.convert_init_list(Expr::new(ExprKind::InitList(items.into()), Ty::INIT_LIST, span), held);
            return self.construct(ty, vec![value], span);
        }
        if items.is_empty() && self.db.is_resource(ty) {
            return self.fail(codes::NO_INIT_LIST, span, format!("a `{}` has no default value", self.db.show(ty)));
        }
        if items.is_empty() && self.db.is_interface(ty) && self.db.current_module().version >= LanguageVersion::V2026 {
            return self.fail(codes::DEFAULT_EXISTENTIAL, span, "an interface has no default value; name a type");
        }
        if items.is_empty() && self.has_only_generic_constructors(ty) {
            return self.empty_value(ty, span);
        }
        if self.db.has_own_constructor(ty) || (self.db.is_abstract(ty) && !items.is_empty()) {
            return self.construct(ty, items, span);
        }

        if items.is_empty() {
            return self.empty_value(ty, span);
        }
        if self.db.as_named(ty, DeclKind::Struct).is_some()
            && (self.db.builtin(ty) == Builtin::Optional || self.has_fitting_constructor(ty, &items))
        {
            return self.construct(ty, items, span);
        }
        if self.db.underlying(ty) != ty
            && let [only] = &items[..]
        {
            return self.convert(only.clone(), ty);
        }
        if let TyKind::Array(element, length) = self.db.types.kind(ty) {
            return self.array_from(element, length, items, span);
        }
        if let Some(numeric) = self.db.numeric(ty)
            && (self.composes(numeric.shape, &items)
                || (items.len() == 1 && items[0].ty != Ty::INIT_LIST && self.conversion_cost(&items[0], ty).is_some()))
        {
            return self.construct(ty, items, span);
        }
        let is_vector = |ty| matches!(self.db.types.kind(ty), TyKind::Vector(..));
        if is_vector(ty) && items.iter().any(|item| is_vector(item.ty)) {
            return self.construct(ty, items, span);
        }
        if let Some(value) = self.memberwise(ty, &items, span) {
            return value;
        }
        if let Some(value) = self.one_item_for_each(ty, &items, span) {
            return value;
        }
        if let Some(value) = self.quietly(|checker| checker.construct(ty, items.clone(), span)) {
            return value;
        }
        self.fill(ty, items, span)
    }

    /// What `{}` gives for a type with no constructor of its own.
    pub(super) fn empty_value(&mut self, ty: Ty, span: Span) -> Expr {
        let is_checked = self.db.is_plain_struct(ty) && !self.db.decls[self.db.view.decl].is_library();
        if is_checked && let Some(field) = self.field_without_default(ty, &mut Vec::new()) {
            let (owner, name) = (self.db.show(ty), self.db.decls[field].name);
            return self.fail(codes::NO_INIT_LIST, span, format!("a `{owner}` needs a value for `{name}`"));
        }
        Expr::new(ExprKind::Default, ty, span)
    }

    /// A field, at any depth, that cannot be left out of a list. `seen` are the structs that have been searched.
    fn field_without_default(&mut self, ty: Ty, seen: &mut Vec<DeclId>) -> Option<DeclId> {
        let (decl, _) = self.db.as_named(ty, DeclKind::Struct)?;
        if self.db.decls[decl].is_library() || self.db.has_own_constructor(ty) || seen.contains(&decl) {
            return None;
        }
        seen.push(decl);
        // As declared: what a generic parameter stands for makes no difference.
        self.db.fields(decl).iter().find_map(|field| {
            let id = field.decl.filter(|&id| !self.db.decls[id].is_defined())?;
            if self.lacks_default(field.ty) { Some(id) } else { self.field_without_default(field.ty, seen) }
        })
    }

    /// Whether it is a resource, or a struct whose constructors all take something; or an array of those.
    fn lacks_default(&mut self, mut ty: Ty) -> bool {
        while let TyKind::Array(element, _) = self.db.types.kind(ty) {
            ty = element;
        }
        let is_users =
            self.db.as_named(ty, DeclKind::Struct).is_some_and(|(decl, _)| !self.db.decls[decl].is_library());
        self.db.is_resource(ty)
            || is_users
                && self.db.has_own_constructor(ty)
                && !self.has_only_generic_constructors(ty)
                && !self.has_fitting_constructor(ty, &[])
    }

    /// The first members from one item each, and the rest defaulted. If any item is only a part of its member, the list
    /// is a flat one throughout.
    fn one_item_for_each(&mut self, ty: Ty, items: &[Expr], span: Span) -> Option<Expr> {
        let members = self.members_to_fill(ty, span)?;
        let pairs = items.iter().zip(&members);
        if !pairs.all(|(item, member)| self.gives_whole(item, member.ty, Scalars::Splat)) {
            return None;
        }
        self.quietly(|checker| checker.fill_as(ty, items.to_vec(), Scalars::Splat, span))
    }

    /// A cast from one value fills a struct as `{ value }` does.
    pub(super) fn fill_from_one(&mut self, ty: Ty, item: Expr, span: Span) -> Expr {
        let items = vec![item];
        self.one_item_for_each(ty, &items, span).unwrap_or_else(|| self.fill(ty, items, span))
    }

    pub(super) fn array_from(&mut self, element: Ty, length: Ty, items: Vec<Expr>, span: Span) -> Expr {
        if self.db.types.is_generic(length) && !items.is_empty() && !self.db.decls[self.db.view.decl].is_library() {
            let message = format!("an array of `{}` elements may be too short for this list", self.db.show(length));
            return self.fail(codes::TOO_MANY_INITIALIZERS, span, message);
        }
        let limit = self.db.types.as_int(length).map_or(usize::MAX, |length| length as usize);
        // With no length to go by, plain numbers for elements that are structs can only be a flat list.
        let is_flat = items.iter().all(|item| self.db.types.as_scalar(item.ty).is_some());
        let innermost = std::iter::successors(Some(element), |&ty| self.db.element_type(ty)).last().unwrap_or(element);
        let flatten = items.len() > limit
            || self.db.numeric(innermost).is_some()
            || (self.db.is_plain_struct(element) && is_flat);
        let scalars = if flatten { Scalars::Flatten } else { Scalars::Splat };
        let (mut items, mut parts) = (items.into_iter().peekable(), Vec::new());
        while items.peek().is_some() && parts.len() < limit {
            let left = items.len();
            // Each element of `Angle turns[2] = { 90, 180 }` is constructed from its item.
            let is_argument =
                |item: &Expr| self.db.has_own_constructor(element) && !self.gives_whole(item, element, Scalars::Splat);
            parts.push(match items.next_if(is_argument) {
                Some(argument) => self.construct(element, vec![argument], span),
                None => self.read_member(element, &mut items, scalars, span, 0),
            });
            if items.len() == left {
                break;
            }
        }
        let length = if length == Ty::UNSIZED { self.db.types.int(parts.len() as i64) } else { length };
        let ty = self.db.types.intern(TyKind::Array(element, length));
        self.finish_list(Expr::new(ExprKind::Aggregate(parts), ty, span), items)
    }

    /// As in C: nested braces may be left out, and what is not given is defaulted.
    fn fill(&mut self, ty: Ty, items: Vec<Expr>, span: Span) -> Expr {
        self.fill_as(ty, items, Scalars::Flatten, span)
    }

    fn fill_as(&mut self, ty: Ty, items: Vec<Expr>, scalars: Scalars, span: Span) -> Expr {
        let mut items = items.into_iter().peekable();
        let value = self.read_members(ty, &mut items, scalars, span, 0);
        self.finish_list(value, items)
    }

    fn finish_list(&mut self, value: Expr, mut rest: Items) -> Expr {
        match rest.next() {
            Some(_) if value.ty != Ty::ERROR => self.fail(
                codes::TOO_MANY_INITIALIZERS,
                value.span,
                format!("too many initialisers for `{}`", self.db.show(value.ty)),
            ),
            _ => value,
        }
    }

    fn read_members(&mut self, ty: Ty, items: &mut Items, scalars: Scalars, span: Span, depth: u32) -> Expr {
        // A struct that holds itself never comes to a member that takes an item.
        if depth > limits::NESTING_DEPTH {
            items.for_each(drop);
            let message = format!("the types that this list fills nest more than {} deep", limits::NESTING_DEPTH);
            return self.fail(codes::LIMIT_EXCEEDED, span, message);
        }
        let Some(members) = self.members_to_fill(ty, span).filter(|_| !self.db.has_own_constructor(ty)) else {
            return items.next().map_or(Expr::new(ExprKind::Default, ty, span), |item| self.convert(item, ty));
        };
        let mut values = Vec::new();
        for member in members {
            if member.decl.is_some_and(|field| !self.db.is_accessible(field) && !self.db.decls[field].is_defined()) {
                let message = format!(
                    "`{}` has fields that are not accessible here, so it needs a constructor",
                    self.db.show(ty)
                );
                return self.fail(codes::NO_INIT_LIST, span, message);
            }
            let is_hidden = member.decl.is_some_and(|field| self.is_hidden_from_constructor(field));
            if member.default.is_none() && items.peek().is_none() && self.lacks_default(member.ty) {
                let message = format!("this list ends before the `{}`, which has no default", self.db.show(member.ty));
                return self.fail(codes::NO_INIT_LIST, span, message);
            }
            values.push(match items.peek().filter(|_| !is_hidden) {
                Some(_) => self.read_member(member.ty, items, scalars, span, depth + 1),
                None => member.default.unwrap_or(Expr::new(ExprKind::Default, member.ty, span)),
            });
        }
        self.assemble(ty, values, span)
    }

    fn read_member(&mut self, ty: Ty, items: &mut Items, scalars: Scalars, span: Span, depth: u32) -> Expr {
        match items.next_if(|item| self.gives_whole(item, ty, scalars)) {
            Some(item) => self.convert(item, ty),
            // Its braces were left out, so what follows is flat.
            None => self.read_members(ty, items, Scalars::Flatten, span, depth),
        }
    }

    fn gives_whole(&mut self, item: &Expr, ty: Ty, scalars: Scalars) -> bool {
        if item.ty == Ty::INIT_LIST {
            return true;
        }
        let [given, wanted] = [item.ty, ty].map_each(|ty| self.db.numeric(ty).map(|numeric| numeric.shape));
        (scalars == Scalars::Splat || given == wanted) && self.conversion_cost(item, ty).is_some()
    }
}
