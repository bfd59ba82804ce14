//! The bodies that the compiler writes to pass parameters on to another function.

use crate::body::{BodyChecker, Overloads, Term};
use crate::{Body, DeclId, DeclKind, Direction, Expr, ExprKind, Parameter, Signature, Stmt, StmtKind, Ty};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast::AccessorKind;
use std::rc::Rc;

impl BodyChecker<'_> {
    /// `None` if what `make` makes of the parameters would not do what the signature promises.
    pub(crate) fn forward_parameters(
        mut self,
        wanted: &Signature,
        make: impl FnOnce(&mut Self, Vec<Expr>) -> Expr,
    ) -> Option<Rc<Body>> {
        self.frame.throws = wanted.throws;
        self.frame.is_trying = true;
        let mut args = Vec::new();
        for param in &wanted.params {
            let local = self.declare_local(param.name, param.ty, Span::NONE, param.direction.writes());
            args.push(Expr::new(ExprKind::Local(local), param.ty, Span::NONE));
        }
        let value = make(&mut self, args);
        let is_faithful = self.is_faithful(&value, wanted);
        let value = if wanted.result == Ty::VOID { value } else { self.convert(value, wanted.result) };

        let kind = if wanted.result == Ty::VOID { StmtKind::Expr(value) } else { StmtKind::Return(Some(value)) };
        let body = Body::new(self.frame.locals, vec![Stmt { kind, span: Span::NONE }], Span::NONE);
        is_faithful.then(|| Rc::new(body))
    }

    /// Whether the adapter fills the `out` parameters that are wanted, and gives no stray result.
    fn is_faithful(&mut self, value: &Expr, wanted: &Signature) -> bool {
        let ExprKind::Call(call) = &value.kind else { return true };
        let found = self.db.signature_of(&call.callee);
        let keeps_direction = |(found, wanted): (&Parameter, &Parameter)| match wanted.direction {
            Direction::Out => found.direction == Direction::Out,
            Direction::Ref => found.direction != Direction::InOut && found.direction != Direction::Out,
            _ => true,
        };
        let keeps_directions = found.explicit_params().iter().zip(wanted.explicit_params()).all(keeps_direction);
        let has_pack = wanted.params.iter().any(|param| self.db.is_pack(param.ty));
        (has_pack || keeps_directions) && (wanted.result == Ty::VOID) == (found.result == Ty::VOID)
    }

    /// Uses the conforming type's member in the way that the requirement describes.
    pub(crate) fn forward(&mut self, required: DeclId, overloads: Overloads, this: Ty, mut args: Vec<Expr>) -> Expr {
        let DeclKind::Accessor(kind) = self.db.decls[required].kind else {
            return match self.db.decls[required].kind {
                DeclKind::Constructor if args.is_empty() && self.db.as_named(this, DeclKind::Struct).is_some() => {
                    Expr::new(ExprKind::Default, this, Span::NONE)
                }
                DeclKind::Constructor => self.construct(this, args, Span::NONE),
                _ => self.call_overloads(overloads, args, Span::NONE),
            };
        };
        let new_value = if kind == AccessorKind::Set { args.pop() } else { None };
        let is_property =
            self.db.decls[required].parent.is_some_and(|parent| self.db.decls[parent].kind == DeclKind::Property);
        let place = match overloads.receiver.clone() {
            Some(receiver) if !is_property && overloads.candidates.is_empty() => {
                self.index(*receiver, args, Span::NONE)
            }
            _ if !is_property => self.call_overloads(overloads, args, Span::NONE),
            _ => {
                let term: Term = self.term_for(overloads);
                self.expect_value(term, Span::NONE)
            }
        };
        match new_value {
            Some(value) => self.assign(place, value, Span::NONE),
            None => place,
        }
    }

    /// A pair that is taken by value would swallow its gradient.
    pub(crate) fn require_gradients_written(&mut self, call: &Expr, wanted: &Signature) {
        let ExprKind::Call(call) = &call.kind else { return };
        let outputs = |params: &[Parameter]| params.iter().count_where(|param| param.direction.writes());
        if outputs(&self.db.signature_of(&call.callee).params) < outputs(wanted.explicit_params()) {
            self.db.error(crate::codes::DERIVATIVE_MISMATCH, Span::NONE, "a parameter must be `inout`");
        }
    }
}
