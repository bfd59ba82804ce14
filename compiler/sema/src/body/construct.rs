//! `T(…)`, casts, and the constructor that a struct has when it declares none.

use super::BodyChecker;
use super::Overloads;
use crate::names::Candidate;
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, List, Shape, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast::CONSTRUCTOR;
use std::iter::Peekable;

pub(super) type Items = Peekable<std::vec::IntoIter<Expr>>;

/// One place that a memberwise initialiser fills.
pub(super) struct Member {
    pub decl: Option<DeclId>,
    pub ty: Ty,
    pub default: Option<Expr>,
}

impl BodyChecker<'_> {
    pub(crate) fn construct(&mut self, ty: Ty, mut args: Vec<Expr>, span: Span) -> Expr {
        if self.db.types.has_error(ty) {
            return Expr::error(span);
        }
        let is_struct =
            self.db.as_named(ty, DeclKind::Struct).is_some_and(|(decl, _)| !self.db.decls[decl].is_library());
        if args.len() == 1 && (!is_struct || args[0].ty == Ty::INIT_LIST) {
            if ty == Ty::VOID {
                return args.remove(0).wrap(ExprKind::Convert, ty);
            }
            match self.try_cast(args.remove(0), ty) {
                Ok(value) => return Expr { span, ..value },
                Err(value) => args.push(value),
            }
        }
        if let TyKind::Array(element, Ty::UNSIZED) = self.db.types.kind(ty) {
            return self.array_from(element, Ty::UNSIZED, args, span);
        }
        if let Some(numeric) = self.db.numeric(ty)
            && self.composes(numeric.shape, &args)
            && !args.iter().any(|arg| self.db.changes_narrow_floats(arg.ty, numeric.element))
        {
            return self.compose(ty, args, span);
        }
        let overloads = self.constructors(ty, span);
        if self.any_fits(&overloads, &args) {
            return self.call_overloads(overloads, args, span);
        }
        if args.len() == 1 {
            let is_zero = matches!(args[0].kind, ExprKind::Int(0));
            match self.try_cast(args.remove(0), ty) {
                Ok(value) => return Expr { span, ..value },
                Err(zero)
                    if is_zero
                        && (is_struct
                            || self.db.builtin(ty) == Builtin::Tuple
                            || self.db.is_abstract(ty) && !overloads.candidates.is_empty()
                            || self.db.element_type(ty).is_some()) =>
                {
                    let is_memberwise = is_struct && !self.db.has_own_constructor(ty);
                    let filled = if is_memberwise { self.memberwise(ty, &[zero], span) } else { None };
                    return filled.unwrap_or(Expr::new(ExprKind::Default, ty, span));
                }
                Err(value) => args.push(value),
            }
        }
        let has_own_constructor = self.db.has_own_constructor(ty);
        if args.is_empty() && !has_own_constructor && !self.db.is_interface(ty) {
            return self.empty_value(ty, span);
        }
        if has_own_constructor || (self.db.is_abstract(ty) && !overloads.candidates.is_empty()) {
            return self.call_overloads(overloads, args, span);
        }
        if let Some(value) = self.memberwise(ty, &args, span) {
            return value;
        }

        if is_struct
            && args.len() == 1
            && let Some(value) = self.quietly(|checker| checker.fill_from_one(ty, args[0].clone(), span))
        {
            return value;
        }
        let members = self.members_to_fill(ty, span).unwrap_or_default();
        let is_hidden = |member: &Member| member.decl.is_some_and(|field| !self.db.is_accessible(field));
        if members.len() == args.len() && !members.iter().any(is_hidden) && self.db.numeric(ty).is_none() {
            let values = args.into_iter().zip(&members).mapped(|(arg, member)| self.convert(arg, member.ty));
            return self.assemble(ty, values, span);
        }
        let message = format!("cannot make a `{}` from ({})", self.db.show(ty), self.show_args(&args));
        let help = self.explain_element_count(ty, &args);
        self.db.report(slang_base::Diagnostic {
            help,
            ..slang_base::Diagnostic::error(codes::NO_OVERLOAD, span, message)
        });
        Expr::error(span)
    }

    /// Whether this is HLSL's `(S)0`, which gives the struct's defaults. `S(0)` sets its first field.
    pub(super) fn is_cast_of_zero(&mut self, ty: Ty, value: &Expr) -> bool {
        matches!(value.kind, ExprKind::Int(0))
            && self.db.as_named(ty, DeclKind::Struct).is_some_and(|(decl, _)| {
                !self.db.decls[decl].is_library() || self.db.decls[decl].builtin == Builtin::None
            })
            && !self.has_fitting_constructor(ty, std::slice::from_ref(value))
    }

    /// `Pair(1, 2.0)`: the generic arguments follow from the constructor's.
    pub(super) fn construct_generic(&mut self, generic: Candidate, args: Vec<Expr>, span: Span) -> Expr {
        let decl = generic.decl;
        let mut patterns: Vec<Vec<Ty>> = Vec::new();
        for constructor in self.db.members_named(decl, Symbol::new(CONSTRUCTOR)) {
            patterns.push(self.db.signature(constructor).params.iter().mapped(|param| param.ty));
        }
        if patterns.is_empty() && self.db.decls[decl].kind == DeclKind::Struct {
            patterns.push(self.db.fields(decl).iter().mapped(|field| field.ty));
        }
        if self.db.decls[decl].builtin == Builtin::Tuple {
            return self.tuple(args, span);
        }
        for pattern in patterns.iter().filter(|pattern| pattern.len() >= args.len() && !pattern.is_empty()) {
            let mut inference = self.db.start_inference(decl, &self.db.types.items(generic.outer));
            for (&param, arg) in pattern.iter().zip(&args) {
                self.db.unify(param, arg.ty, &mut inference);
            }
            if let Ok(inferred) = self.db.solve(inference) {
                let ty = self.db.type_of_decl(decl, inferred);
                return self.construct(ty, args, span);
            }
        }
        let ty = self.expect_type(super::Term::Generic(generic), span);
        self.construct(ty, args, span)
    }

    pub(crate) fn constructors(&mut self, ty: Ty, span: Span) -> Overloads {
        let name = Symbol::new(CONSTRUCTOR);
        Overloads::new(name, self.db.members(ty, name), None, span)
    }

    pub(super) fn has_fitting_constructor(&mut self, ty: Ty, args: &[Expr]) -> bool {
        let overloads = self.constructors(ty, Span::NONE);
        self.any_fits(&overloads, args)
    }

    pub(super) fn has_only_generic_constructors(&self, ty: Ty) -> bool {
        self.db.as_named(ty, DeclKind::Struct).is_some_and(|(decl, _)| {
            self.db
                .members_named(decl, Symbol::new(CONSTRUCTOR))
                .iter()
                .all(|&constructor| !self.db.decls[constructor].own_params().is_empty())
        })
    }

    /// Whether the arguments together have just the scalars of this shape.
    pub(super) fn composes(&mut self, shape: Shape, args: &[Expr]) -> bool {
        let mut total = self.db.types.int(0);
        for arg in args {
            let ty = self.db.underlying(arg.ty);
            let narrow = self.db.narrow_float(ty).map(|_| Shape::Scalar);
            let Some(part) = self.db.numeric(ty).map(|numeric| numeric.shape).or(narrow) else { return false };
            let count = self.symbolic_count(part);
            total = self.db.operation(crate::Operation::Binary(slang_syntax::ast::BinaryOp::Add), &[total, count]);
        }
        total == self.symbolic_count(shape)
    }

    fn symbolic_count(&mut self, shape: Shape) -> Ty {
        match shape {
            Shape::Scalar => self.db.types.int(1),
            Shape::Vector(count) => count,
            Shape::Matrix(rows, columns) => {
                self.db.operation(crate::Operation::Binary(slang_syntax::ast::BinaryOp::Mul), &[rows, columns])
            }
        }
    }

    fn compose(&mut self, ty: Ty, args: Vec<Expr>, span: Span) -> Expr {
        let element = self.db.numeric(ty).map_or(Ty::ERROR, |numeric| numeric.element);
        let mut parts = Vec::with_capacity(args.len());
        for arg in args {
            let shape = self.db.numeric(arg.ty).map_or(Shape::Scalar, |numeric| numeric.shape);
            let part = self.db.shaped(element, shape);
            parts.push(self.convert_explicitly(arg, part));
        }
        Expr::new(ExprKind::Compose(parts), ty, span)
    }

    /// The parts of a type in the order that an initialiser gives them, if their number is known.
    pub(super) fn members_to_fill(&mut self, ty: Ty, span: Span) -> Option<Vec<Member>> {
        let plain = |ty| Member { decl: None, ty, default: None };
        if let Some(items) = self.db.pack_items(ty) {
            return Some(items.iter().copied().mapped(plain));
        }
        match self.db.types.kind(ty) {
            TyKind::Vector(_, count) | TyKind::Matrix(_, count, _) | TyKind::Array(_, count) => {
                let element = self.db.element_type(ty)?;
                let count = self.db.types.as_int(count).filter(|&count| count <= 1 << 20)?;
                Some((0..count).mapped(|_| plain(element)))
            }
            TyKind::Named(decl, args) if self.db.is_plain_struct(ty) => {
                let mut members: Vec<Member> = self.db.base_struct(ty).into_iter().mapped(plain);
                for field in self.db.fields(decl).iter().filter_map(|field| field.decl) {
                    members.push(self.field_member(field, args, span));
                }
                Some(members)
            }
            _ => None,
        }
    }

    fn field_member(&mut self, field: DeclId, args: List, span: Span) -> Member {
        let ty = self.db.declared_type(field);
        let ty = self.db.substitute(ty, &self.db.types.items(args));
        let default =
            self.db.decls[field].is_defined().then(|| Expr::new(ExprKind::Initializer(field, args), ty, span));
        Member { decl: Some(field), ty, default }
    }

    /// The constructor that a struct has when it declares none: one argument for each field that has no default.
    pub(super) fn memberwise(&mut self, ty: Ty, args: &[Expr], span: Span) -> Option<Expr> {
        let mut items: Items = Vec::from(args).into_iter().peekable();
        let value = self.quietly(|checker| checker.read_memberwise(ty, &mut items, span))??;
        items.peek().is_none().then_some(value)
    }

    fn read_memberwise(&mut self, ty: Ty, items: &mut Items, span: Span) -> Option<Expr> {
        let mut values = Vec::new();
        let base = self.db.base_struct(ty);
        for member in self.members_to_fill(ty, span)? {
            let is_hidden = member.decl.is_some_and(|field| self.is_hidden_from_constructor(field));
            let is_base = values.is_empty() && base.is_some();
            values.push(
                match items.next_if(|item| !is_hidden && (!is_base || item.ty == member.ty || item.ty == Ty::INIT_LIST))
                {
                    Some(item) => self.convert(item, member.ty),
                    None if is_base && self.db.has_own_constructor(member.ty) => {
                        self.construct_base(member.ty, items, span)?
                    }
                    None if is_base => self.read_memberwise(member.ty, items, span)?,
                    None if is_hidden => member.default.unwrap_or(Expr::new(ExprKind::Default, member.ty, span)),
                    None => member.default?,
                },
            );
        }
        Some(self.assemble(ty, values, span))
    }

    fn construct_base(&mut self, base: Ty, items: &mut Items, span: Span) -> Option<Expr> {
        let available: Vec<Expr> = items.clone().into_vec();
        (0..=available.len()).rev().find_map(|count| {
            let value = self.quietly(|checker| checker.construct(base, available[..count].to_vec(), span))?;
            items.take(count).for_each(drop);
            Some(value)
        })
    }

    pub(super) fn is_hidden_from_constructor(&self, field: DeclId) -> bool {
        self.db.decls[field].parent.is_some_and(|owner| self.db.visibility(field) < self.db.visibility(owner))
            && (self.db.decls[field].is_defined() || !self.db.is_accessible(field))
    }

    /// The value of `ty` that has these members, and whose bit fields are zero: initialisers pass over those.
    pub(super) fn assemble(&mut self, ty: Ty, values: Vec<Expr>, span: Span) -> Expr {
        if self.db.numeric(ty).is_some() {
            return Expr::new(ExprKind::Compose(values), ty, span);
        }
        let fields = self.db.as_named(ty, DeclKind::Struct).map(|(decl, _)| self.db.fields(decl));
        let Some(fields) = fields.filter(|fields| fields.iter().any(|field| !field.bits.is_empty())) else {
            return Expr::new(ExprKind::Aggregate(values), ty, span);
        };
        let mut values = values.into_iter();
        let word = |field: &crate::Field| {
            if field.bits.is_empty() { values.next() } else { Some(Expr::new(ExprKind::Zero, field.ty, span)) }
        };
        Expr::new(ExprKind::Aggregate(fields.iter().filter_mapped(word)), ty, span)
    }

    pub(super) fn default_construction(&mut self, ty: Ty, span: Span) -> Option<Expr> {
        if !self.db.has_own_constructor(ty) {
            return None;
        }
        let overloads = self.constructors(ty, span);
        if self.any_fits(&overloads, &[]) && !self.has_only_generic_constructors(ty) && !span.is_none() {
            return Some(self.call_overloads(overloads, Vec::new(), span));
        }
        self.quietly(|checker| checker.construct(ty, Vec::new(), span))
    }

    /// The struct with each field at its default, as it is when a constructor starts.
    pub(crate) fn field_defaults(&mut self, ty: Ty) -> Option<Expr> {
        let members = self.members_to_fill(ty, Span::NONE).filter(|_| self.db.is_plain_struct(ty))?;
        let default = |member: Member| member.default.unwrap_or(Expr::new(ExprKind::Default, member.ty, Span::NONE));
        Some(self.assemble(ty, members.into_iter().mapped(default), Span::NONE))
    }
}
