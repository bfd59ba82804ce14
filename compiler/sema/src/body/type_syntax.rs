//! Syntax that names types, and the arguments of generics.

use super::BodyChecker;
use super::Term;
use crate::db::decl::Lazy;
use crate::lints;
use crate::names::Candidate;
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Span, limits};
use slang_syntax::ast::{self, ExprKind as Syntax};

impl BodyChecker<'_> {
    pub(crate) fn check_type(&mut self, syntax: &ast::Expr) -> Ty {
        let term = self.term(syntax);
        self.expect_type(term, syntax.span)
    }

    pub(super) fn expect_type(&mut self, term: Term, span: Span) -> Ty {
        let found = match term {
            Term::Type(ty, _) => return ty,
            Term::Generic(generic) => return self.generic_without_arguments(generic, span),
            _ if term.is_error() => return Ty::ERROR,
            Term::Value(value) => format!("a value of type `{}`", self.db.show(value.ty)),
            Term::Namespace(namespace) => format!("the namespace `{}`", self.db.decls[namespace].name),
            Term::Overloads(overloads) => format!("the function `{}`", overloads.name),
        };
        self.fail(codes::EXPECTED_TYPE, span, format!("expected a type, found {found}")).ty
    }

    pub(super) fn has_default_arguments(&mut self, decl: DeclId) -> bool {
        self.db.decls[decl].own_params().to_vec().into_iter().all(|param| self.db.param_default(param).is_some())
    }

    fn generic_without_arguments(&mut self, generic: Candidate, span: Span) -> Ty {
        if self.has_default_arguments(generic.decl) {
            return self.generic_type(generic, &[], span);
        }
        let decl = &self.db.decls[generic.decl];
        let message = format!("`{0}` is generic, and needs its arguments: `{0}<…>`", decl.name);
        self.fail(codes::MISSING_GENERIC_ARGUMENTS, span, message).ty
    }

    pub(crate) fn check_namespace(&mut self, syntax: &ast::Expr) -> Option<DeclId> {
        match self.term(syntax) {
            Term::Namespace(namespace) => return Some(namespace),
            term if term.is_error() => {}
            _ => self.db.error(codes::EXPECTED_NAMESPACE, syntax.span, "expected a namespace"),
        }
        None
    }

    pub(super) fn type_only_syntax(&mut self, syntax: &ast::Expr) -> Ty {
        match &syntax.kind {
            Syntax::Pointer(pointee) => {
                let pointee = self.check_type(pointee);
                self.db.library_type("Ptr", &[pointee])
            }
            Syntax::Modified(modifier, inner) => {
                let ty = self.check_type(inner);
                lints::check_type_modifier(self.db, *modifier, ty);
                ty
            }
            // A function value is anything that can be called in this way.
            Syntax::FuncType { params, result } => {
                let params: Vec<Ty> = params.iter().mapped(|param| self.check_type(param));
                let args = [self.check_type(result), self.db.pack_of(&params)];
                self.db.library_type("IFunc", &args)
            }
            _ => match self.db.enclosing_type(self.db.view.decl) {
                Some(owner) => self.db.self_type(owner),
                None => self.fail(codes::NO_THIS, syntax.span, "`This` is only available inside a type").ty,
            },
        }
    }

    /// A type, or a compile-time value.
    pub(crate) fn generic_argument(&mut self, syntax: &ast::Expr) -> Ty {
        let term = self.term(syntax);
        self.term_as_argument(term, syntax.span)
    }

    pub(super) fn term_as_argument(&mut self, term: Term, span: Span) -> Ty {
        match term {
            Term::Value(value) => self.db.require_constant(value),
            term => self.expect_type(term, span),
        }
    }

    pub(super) fn apply_generic(&mut self, base: &ast::Expr, args: &[ast::Expr], span: Span) -> Term {
        let mut base = self.term(base);
        if let Term::Overloads(overloads) = &base {
            self.db.check_order_is_kept(overloads, args);
        }
        let mut values = Vec::new();
        let argument = |(position, arg): (usize, &ast::Expr)| {
            let term = self.term(arg);
            if let Term::Value(value) = &term {
                values.push((position, value.ty, value.span));
            }
            self.term_as_argument(term, arg.span)
        };
        let args: Vec<Ty> = args.iter().enumerate().mapped(argument);
        if !values.is_empty() && !self.keep_those_for_enums(&mut base, &values) {
            return Term::error(span);
        }
        match base {
            _ if base.is_error() || args.contains(&Ty::ERROR) => Term::error(span),
            Term::Generic(generic) => Term::of_type(self.generic_type(generic, &args, span)),
            Term::Overloads(overloads) => Term::Overloads(super::Overloads { explicit: Some(args), ..overloads }),
            _ => {
                Term::Value(self.fail(codes::NOT_GENERIC, span, "this is not generic, so it takes no `<…>` arguments"))
            }
        }
    }

    /// A value parameter that is an enum takes only that enum's cases. `values` has the position, type and place of
    /// each argument that is a value. Gives `false`, having reported why, if no candidate takes them.
    fn keep_those_for_enums(&mut self, generic: &mut Term, values: &[(usize, Ty, Span)]) -> bool {
        let candidates = match generic {
            Term::Generic(only) => &mut vec![*only],
            Term::Overloads(overloads) => &mut overloads.candidates,
            _ => return true,
        };
        let mut mismatch = None;
        candidates.retain(|candidate| {
            let unfit = values.iter().find_map(|&(position, given, span)| {
                let param = *self.db.decls[candidate.decl].own_params().get(position)?;
                let decl = &self.db.decls[param];
                (decl.kind == DeclKind::ValueParam && !decl.is_library() && !decl.is_pack).then_some(())?;
                let wanted = self.db.declared_type(param);
                let is_unfit =
                    self.db.underlying(wanted) != wanted && !self.db.types.is_open(wanted) && given != wanted;
                (is_unfit && given != Ty::ERROR).then(|| (Expr::new(ExprKind::Current, given, span), wanted))
            });
            let fits = unfit.is_none();
            mismatch = unfit.or(mismatch.take());
            fits
        });
        let Some((value, wanted)) = mismatch.filter(|_| candidates.is_empty()) else { return true };
        self.mismatch(value, wanted);
        false
    }

    pub(super) fn generic_type(&mut self, generic: Candidate, written: &[Ty], span: Span) -> Ty {
        let decl = generic.decl;
        let mut args = self.db.types.items(generic.outer).to_vec();
        match self.db.group_arguments(decl, written) {
            Ok(own) => args.extend(own),
            Err(why) => return self.fail(codes::WRONG_GENERIC_ARGUMENTS, span, why).ty,
        }
        let given = args.len() - self.db.decls[decl].outer_count as usize;
        let omitted = self.db.decls[decl].own_params()[given..].to_vec();
        for param in omitted {
            let arg = match self.db.param_default(param) {
                Some(default) => self.db.substitute(default, &args),
                None if self.db.decls[param].is_pack => self.db.types.pack(&[]),
                None => {
                    let message =
                        format!("`{}` needs an argument for `{}`", self.db.decls[decl].name, self.db.decls[param].name);
                    return self.fail(codes::WRONG_GENERIC_ARGUMENTS, span, message).ty;
                }
            };
            args.push(arg);
        }
        // A matrix's order is no part of its type, so a parameter that stands for it can never be inferred.
        if self.db.decls[decl].builtin == Builtin::Matrix
            && let TyKind::Param(order) = self.db.types.kind(args[3])
            && self.db.param_default(order).is_none()
        {
            self.db.decls[order].value = Lazy::Done(Some(self.db.types.int(0)));
        }
        let list = self.db.types.list(&args);
        if !self.db.decls[self.db.view.decl].is_library() && self.db.view.quiet_errors.is_none() {
            if self.frame.result.is_some() || !self.db.view.assumptions.is_empty() {
                lints::check_type_arguments(self.db, decl, list, span);
            } else {
                self.db.unchecked_arguments.push((self.db.view.decl, decl, list, span));
            }
        }
        self.db.type_of_decl(decl, list)
    }

    pub(super) fn index_term(&mut self, base: &ast::Expr, indices: &[ast::Expr], span: Span) -> Term {
        let base = self.term(base);
        let mut indices = self.check_exprs(indices);
        if !matches!(base, Term::Type(..) | Term::Generic(_)) {
            let base = self.expect_value(base, span);
            return Term::Value(self.index(base, indices, span));
        }
        let element = self.expect_type(base, span);
        let length = match (indices.pop(), indices.is_empty()) {
            (None, _) => Ty::UNSIZED,
            (Some(length), true) => self.array_length(length),
            _ => self.fail(codes::INVALID_ARRAY_SIZE, span, "an array has one length; write `[a][b]` for more").ty,
        };
        lints::check_array_element(self.db, element, span);
        Term::of_type(self.db.types.intern(TyKind::Array(element, length)))
    }

    fn array_length(&mut self, length: Expr) -> Ty {
        let span = length.span;
        let length = self.db.require_constant(length);
        match self.db.types.as_int(length) {
            Some(..0) => self.fail(codes::INVALID_ARRAY_SIZE, span, "an array's length cannot be negative").ty,
            Some(count) if count > limits::ARRAY_LENGTH => {
                self.fail(
                    codes::LIMIT_EXCEEDED,
                    span,
                    format!("an array may have at most {} elements", limits::ARRAY_LENGTH),
                )
                .ty
            }
            _ => length,
        }
    }

    /// The expression for a compile-time value.
    pub(super) fn value_expr(&self, value: Ty, ty: Ty, span: Span) -> Expr {
        match self.db.types.kind(value) {
            TyKind::Error => Expr::error(span),
            TyKind::Int(known) => Expr::new(ExprKind::Int(known), ty, span),
            _ => Expr::new(ExprKind::Value(value), ty, span),
        }
    }
}
