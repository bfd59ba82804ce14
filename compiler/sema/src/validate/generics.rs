//! The form of generic parameters and constraints, and the arguments given to generic types.

use crate::decl::{Constraint, Requirement};
use crate::{Builtin, DeclId, DeclKind, List, Operation, Program, Ty, TyKind, codes};
use slang_base::Span;
use slang_syntax::ast;

impl Program {
    pub(super) fn check_generics(&mut self, id: DeclId) {
        if self.decls[id].kind == DeclKind::Module || self.decls[id].syntax.generics.params.is_empty() {
            self.constraints(id);
            return;
        }
        let mut after_pack = false;
        let params = self.decls[id].own_params().to_vec();
        for (position, &param) in params.iter().enumerate() {
            let (name, span, is_pack) = (self.decls[param].name, self.decls[param].span, self.decls[param].is_pack);
            if after_pack && !is_pack {
                self.error(codes::PARAMETER_AFTER_PACK, span, format!("`{name}` cannot follow a pack"));
            } else if params[..position].iter().any(|&earlier| self.decls[earlier].name == name) {
                self.error(codes::REDECLARATION, span, format!("`{name}` is already declared"));
            }
            after_pack |= is_pack;
            if self.decls[param].kind == DeclKind::ValueParam {
                self.check_value_parameter(param);
            }
            if let Some(default) = self.param_default(param)
                && params[position..].iter().any(|&later| self.mentions_param(default, later))
            {
                self.error(
                    codes::FORWARD_REFERENCE,
                    span,
                    format!("the default of `{name}` names a parameter that comes after it"),
                );
            }
        }
        let inline = self.decls[id].syntax.generics.constraints.clone();
        let last_param = params.last().map_or(0, |&param| self.decls[param].span.lo);
        for constraint in
            self.constraints(id).iter().filter(|_| inline.iter().any(|written| written.span.lo < last_param))
        {
            if let (TyKind::Param(subject), Requirement::Conforms(bound)) =
                (self.types.kind(constraint.subject), constraint.requirement)
                && inline.iter().any(|written| written.subject.span == self.decls[subject].span)
                && params.iter().any(|&later| later > subject && self.mentions_param(bound, later))
            {
                self.error(
                    codes::FORWARD_REFERENCE,
                    self.decls[subject].span,
                    "this constraint names a parameter that comes after it; move it to a `where`",
                );
            }
        }
    }

    fn mentions_param(&mut self, ty: Ty, param: DeclId) -> bool {
        let param = self.types.intern(TyKind::Param(param));
        self.mentions(ty, param)
    }

    fn check_value_parameter(&mut self, param: DeclId) {
        let (ty, span) = (self.declared_type(param), self.decls[param].span);
        let tag = self.underlying(ty);
        if self.decls[param].variable_syntax().is_some_and(|var| var.ty.is_none()) {
            self.error(
                codes::UNTYPED_VALUE_PARAMETER,
                span,
                "a generic value parameter needs a type, as in `let N : int`",
            );
        } else if !self.is_integral(tag) && !self.is_abstract(tag) && tag != Ty::ERROR {
            self.error(
                codes::INVALID_VALUE_PARAMETER,
                span,
                format!("a generic value must be an integer, `bool` or enum, not `{}`", self.show(ty)),
            );
        }
    }

    pub(crate) fn check_constraint_form(&mut self, constraint: &Constraint, written: &ast::Constraint) {
        let (subject, span) = (constraint.subject, written.subject.span);
        let counted = match self.types.kind(subject) {
            TyKind::Operation(Operation::CountOf, operands) => Some(self.types.item(operands, 0)),
            _ => None,
        };
        let is_pack_parameter = |ty: Ty| self.is_pack(ty) && matches!(self.types.kind(ty), TyKind::Param(_));
        let measured = counted.or((constraint.requirement == Requirement::NonEmpty).then_some(subject));
        let is_outer = |pack: Ty| match self.types.kind(pack) {
            TyKind::Param(param) => self.decls[param].parent != Some(self.frame.decl),
            _ => false,
        };
        let (code, problem) = match constraint.requirement {
            _ if self.types.has_error(subject) => return,
            _ if measured.is_some() && constraint.optional => {
                (codes::INVALID_CONSTRAINT, "a constraint on a pack's length cannot be `optional`")
            }
            _ if measured.is_some_and(is_outer) => {
                (codes::INVALID_CONSTRAINT, "a pack's length can be constrained only where the pack is declared")
            }
            Requirement::NonEmpty if !is_pack_parameter(subject) => {
                (codes::EXPECTED_PACK, "`nonempty` needs a pack parameter")
            }
            Requirement::Equals(_) if counted.is_some_and(|pack| !is_pack_parameter(pack)) => {
                (codes::EXPECTED_PACK, "`countof` needs a pack parameter here")
            }
            Requirement::Equals(other) if self.is_interface(other) || self.is_interface(subject) => {
                (codes::INVALID_CONSTRAINT, "an interface cannot be equated; use `:` to ask for conformance")
            }
            _ if matches!(written.subject.kind, ast::ExprKind::ThisType)
                && self.decls[self.frame.decl].kind == DeclKind::Constraint =>
            {
                (codes::INVALID_CONSTRAINT, "`This` cannot be constrained; inherit from the interface instead")
            }
            Requirement::Conforms(_) if !self.types.is_open(subject) => {
                (codes::INVALID_CONSTRAINT, "only a generic type can be constrained")
            }
            Requirement::Conforms(bound) if !self.is_interface(bound) => {
                (codes::INVALID_CONSTRAINT, "a constraint must name an interface")
            }
            _ => return,
        };
        self.error(code, span, problem);
    }

    pub(crate) fn check_type_arguments(&mut self, decl: DeclId, args: List, span: Span) {
        let args = self.types.items(args);
        for constraint in self.constraints(decl).iter() {
            if let Err(failure) = self.check_constraint(constraint, &[&args[..], &[Ty::ERROR]].concat()) {
                let message =
                    format!("these are not valid arguments for `{}`: {}", self.decls[decl].name, self.explain(failure));
                return self.error(codes::DOES_NOT_CONFORM, span, message);
            }
        }
        match self.decls[decl].builtin {
            Builtin::Vector | Builtin::Matrix => self.check_element(args[0], span),
            Builtin::Array => self.check_array_element(args[0], span),
            _ => self.check_held_type(decl, &args, span),
        }
    }

    fn check_element(&mut self, element: Ty, span: Span) {
        if !self.types.is_open(element) && !self.types.has_error(element) && self.types.as_scalar(element).is_none() {
            self.error(
                codes::INVALID_ELEMENT,
                span,
                format!("the elements of a vector or matrix must be scalars, not `{}`", self.show(element)),
            );
        }
    }
}
