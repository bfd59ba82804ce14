//! Syntax that names types, and the arguments of generics.

use super::Term;
use crate::decl::Lazy;
use crate::names::Candidate;
use crate::{Builtin, DeclId, DeclKind, Expr, ExprKind, Operation, Program, Ty, TyKind, codes};
use slang_base::{Span, limits};
use slang_syntax::ast::{self, ExprKind as Syntax, ModifierKind};

impl Program {
    pub(crate) fn check_type(&mut self, syntax: &ast::Expr) -> Ty {
        let term = self.term(syntax);
        self.expect_type(term, syntax.span)
    }

    pub(super) fn expect_type(&mut self, term: Term, span: Span) -> Ty {
        let found = match term {
            Term::Type(ty, _) => return ty,
            Term::Generic(generic) => return self.generic_without_arguments(generic, span),
            _ if term.is_error() => return Ty::ERROR,
            Term::Value(value) => format!("a value of type `{}`", self.show(value.ty)),
            Term::Namespace(namespace) => format!("the namespace `{}`", self.decls[namespace].name),
            Term::Overloads(overloads) => format!("the function `{}`", overloads.name),
        };
        self.fail(codes::EXPECTED_TYPE, span, format!("expected a type, found {found}")).ty
    }

    pub(super) fn has_default_arguments(&mut self, decl: DeclId) -> bool {
        self.decls[decl].own_params().to_vec().into_iter().all(|param| self.param_default(param).is_some())
    }

    fn generic_without_arguments(&mut self, generic: Candidate, span: Span) -> Ty {
        if self.has_default_arguments(generic.decl) {
            return self.generic_type(generic, &[], span);
        }
        let message = format!("`{}` is generic, and needs its arguments", self.decls[generic.decl].name);
        self.fail(codes::MISSING_GENERIC_ARGUMENTS, span, message).ty
    }

    pub(crate) fn check_namespace(&mut self, syntax: &ast::Expr) -> Option<DeclId> {
        match self.term(syntax) {
            Term::Namespace(namespace) => return Some(namespace),
            term if term.is_error() => {}
            _ => self.error(codes::EXPECTED_NAMESPACE, syntax.span, "expected a namespace"),
        }
        None
    }

    pub(super) fn type_only_syntax(&mut self, syntax: &ast::Expr) -> Ty {
        match &syntax.kind {
            Syntax::Pointer(pointee) => {
                let pointee = self.check_type(pointee);
                self.library_type("Ptr", &[pointee])
            }
            Syntax::Modified(modifier, inner) => {
                let ty = self.check_type(inner);
                if matches!(modifier.kind, ModifierKind::Dyn | ModifierKind::Some)
                    && !self.is_interface(ty)
                    && ty != Ty::ERROR
                {
                    self.error(codes::MODIFIER_NOT_ALLOWED, modifier.span, "only an interface can be `dyn` or `some`");
                }
                ty
            }
            // A function value is anything that can be called in this way.
            Syntax::FuncType { params, result } => {
                let params: Vec<Ty> = params.iter().map(|param| self.check_type(param)).collect();
                let args = [self.check_type(result), self.pack_of(&params)];
                self.library_type("IFunc", &args)
            }
            _ => match self.enclosing_type(self.frame.decl) {
                Some(owner) => self.self_type(owner),
                None => self.fail(codes::NO_THIS, syntax.span, "`This` is only available inside a type").ty,
            },
        }
    }

    /// A lone pack is itself; anything else becomes one.
    pub(crate) fn pack_of(&mut self, items: &[Ty]) -> Ty {
        if let [only] = items
            && self.is_pack(*only)
        {
            return *only;
        }
        let mut flat = Vec::new();
        for &item in items {
            match self.types.kind(item) {
                TyKind::Pack(inner) => flat.extend(self.types.items(inner).iter()),
                _ => flat.push(item),
            }
        }
        self.types.pack(&flat)
    }

    /// A type, or a compile-time value.
    pub(crate) fn generic_argument(&mut self, syntax: &ast::Expr) -> Ty {
        let term = self.term(syntax);
        self.term_as_argument(term, syntax.span)
    }

    pub(super) fn term_as_argument(&mut self, term: Term, span: Span) -> Ty {
        match term {
            Term::Value(value) => self.require_constant(value),
            term => self.expect_type(term, span),
        }
    }

    /// Whether a generic argument is a value, or a pack of values, rather than a type.
    pub fn is_value(&self, argument: Ty) -> bool {
        match self.types.kind(argument) {
            TyKind::Int(_) | TyKind::Constant(..) | TyKind::Unsized => true,
            TyKind::Param(param) => self.decls[param].kind == DeclKind::ValueParam,
            TyKind::Each(inner) | TyKind::Expand(inner, _) => self.is_value(inner),
            TyKind::Pack(items) => self.is_value(self.types.item(items, 0)),
            TyKind::Operation(Operation::PackBranch, operands) => self.is_value(self.types.item(operands, 1)),
            TyKind::Operation(
                Operation::First | Operation::Last | Operation::TrimFirst | Operation::TrimLast,
                operands,
            ) => self.is_value(self.types.item(operands, 0)),
            TyKind::Operation(..) => true,
            _ => false,
        }
    }

    pub(super) fn apply_generic(&mut self, base: &ast::Expr, args: &[ast::Expr], span: Span) -> Term {
        let base = self.term(base);
        if let Term::Overloads(overloads) = &base {
            self.check_order_is_kept(overloads, args);
        }
        let args: Vec<Ty> = args.iter().map(|arg| self.generic_argument(arg)).collect();
        match base {
            _ if base.is_error() || args.contains(&Ty::ERROR) => Term::error(span),
            Term::Generic(generic) => Term::of_type(self.generic_type(generic, &args, span)),
            Term::Overloads(overloads) => Term::Overloads(super::Overloads { explicit: Some(args), ..overloads }),
            _ => {
                Term::Value(self.fail(codes::NOT_GENERIC, span, "this is not generic, so it takes no `<…>` arguments"))
            }
        }
    }

    /// Pairs written arguments with the first of a declaration's own parameters, gathering those for a pack.
    pub(crate) fn group_arguments(&mut self, decl: DeclId, mut written: &[Ty]) -> Result<Vec<Ty>, String> {
        let params = self.decls[decl].own_params().to_vec();
        let mut args = Vec::new();
        for (position, &param) in params.iter().enumerate() {
            let Some(&first) = written.first() else { break };
            let mut taken = 1;
            let mut arg = first;
            if self.decls[param].is_pack {
                if !self.is_pack(first) || position + 1 == params.len() {
                    taken = written.len() / (params.len() - position);
                    if taken * (params.len() - position) != written.len() {
                        return Err(format!(
                            "{} arguments cannot be shared evenly among {} packs",
                            written.len(),
                            params.len() - position
                        ));
                    }
                }
                arg = self.pack_of(&written[..taken]);
            }
            let wants_value = self.decls[param].kind == DeclKind::ValueParam;
            if wants_value != self.is_value(arg) && self.pack_items(arg).is_none_or(|items| !items.is_empty()) {
                let wanted = if wants_value { "a value" } else { "a type" };
                return Err(format!("`{}` must be {wanted}, not `{}`", self.decls[param].name, self.show(arg)));
            }
            args.push(if wants_value { self.as_parameter_type(param, arg) } else { arg });
            written = &written[taken..];
        }
        if written.is_empty() {
            return Ok(args);
        }
        Err(format!("`{}` takes at most {} generic arguments", self.decls[decl].name, params.len()))
    }

    /// A known value as its parameter's type holds it, so that `Flag<2>` and `Flag<true>` are one type.
    fn as_parameter_type(&mut self, param: DeclId, value: Ty) -> Ty {
        // 0 and 1 are the same in every type.
        if self.decls[param].is_library() || matches!(self.types.as_int(value), None | Some(0 | 1)) {
            return value;
        }
        let declared = self.declared_type(param);
        let declared = self.underlying(declared);
        match self.types.as_scalar(declared) {
            Some(scalar) if !scalar.is_float() => self.operation(Operation::Cast(scalar), &[value]),
            _ => value,
        }
    }

    pub(super) fn generic_type(&mut self, generic: Candidate, written: &[Ty], span: Span) -> Ty {
        let decl = generic.decl;
        let mut args = self.types.items(generic.outer).to_vec();
        match self.group_arguments(decl, written) {
            Ok(own) => args.extend(own),
            Err(why) => return self.fail(codes::WRONG_GENERIC_ARGUMENTS, span, why).ty,
        }
        let given = args.len() - self.decls[decl].outer_count as usize;
        let omitted = self.decls[decl].own_params()[given..].to_vec();
        for param in omitted {
            let arg = match self.param_default(param) {
                Some(default) => self.substitute(default, &args),
                None if self.decls[param].is_pack => self.types.pack(&[]),
                None => {
                    let message =
                        format!("`{}` needs an argument for `{}`", self.decls[decl].name, self.decls[param].name);
                    return self.fail(codes::WRONG_GENERIC_ARGUMENTS, span, message).ty;
                }
            };
            args.push(arg);
        }
        // A matrix's order is no part of its type, so a parameter that stands for it can never be inferred.
        if self.decls[decl].builtin == Builtin::Matrix
            && let TyKind::Param(order) = self.types.kind(args[3])
            && self.param_default(order).is_none()
        {
            self.decls[order].value = Lazy::Done(Some(self.types.int(0)));
        }
        let list = self.types.list(&args);
        if !self.decls[self.frame.decl].is_library() && self.frame.quiet_errors.is_none() {
            if self.frame.result.is_some() || !self.frame.assumptions.is_empty() {
                self.check_type_arguments(decl, list, span);
            } else {
                self.unchecked_arguments.push((self.frame.decl, decl, list, span));
            }
        }
        self.type_of_decl(decl, list)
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
        self.check_array_element(element, span);
        Term::of_type(self.types.intern(TyKind::Array(element, length)))
    }

    fn array_length(&mut self, length: Expr) -> Ty {
        let span = length.span;
        let length = self.require_constant(length);
        match self.types.as_int(length) {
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
        match self.types.kind(value) {
            TyKind::Error => Expr::error(span),
            TyKind::Int(known) => Expr::new(ExprKind::Int(known), ty, span),
            _ => Expr::new(ExprKind::Value(value), ty, span),
        }
    }
}
