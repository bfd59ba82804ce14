//! The checked body of a function, or initialiser of a variable, made when it is first asked for.

use crate::body::BodyChecker;
use crate::db::decl::Lazy;
use crate::{Body, DeclId, Expr, Program, Signature, Ty, codes};
use std::rc::Rc;

impl Program {
    /// `None` for a function without a body, or a variable without an initialiser.
    pub fn body(&mut self, id: DeclId) -> Option<Rc<Body>> {
        if self.decls[id].variable_syntax().is_some() {
            // Finding the type may check the initialiser.
            self.declared_type(id);
        }
        match &self.decls[id].body {
            Lazy::Done(body) => return body.clone(),
            Lazy::Busy => return None,
            Lazy::Unset => self.decls[id].body = Lazy::Busy,
        }
        let body = self.within(id, |program| match program.decls[id].variable_syntax() {
            Some(_) => {
                let ty = program.declared_type(id);
                program.checker().check_initializer(id, Some(ty))
            }
            None => program.checker().check_function(id),
        });
        self.decls[id].body = Lazy::Done(body.clone());
        body
    }

    /// The type of a variable that leaves it, or its array's length, to its initialiser.
    pub(crate) fn type_from_initializer(&mut self, id: DeclId, written: Option<Ty>) -> Ty {
        let body = self.checker().check_initializer(id, written);
        let ty = body.as_ref().and_then(|body| body.initial_value()).map(|value| value.ty);
        self.decls[id].body = Lazy::Done(body);
        ty.unwrap_or_else(|| {
            self.error(codes::MISSING_TYPE, self.decls[id].span, "this needs a type or an initialiser");
            Ty::ERROR
        })
    }

    /// A body with this signature that gives what `make` makes of its parameters; `None` if that has an error.
    pub(crate) fn forwarding_body(
        &mut self,
        wanted: &Signature,
        quiet: bool,
        make: impl FnOnce(&mut BodyChecker, Vec<Expr>) -> Expr,
    ) -> Option<Rc<Body>> {
        let inner = super::Viewpoint {
            sees_everything: true,
            quiet_errors: quiet.then_some(0),
            ..super::Viewpoint::new(self.view.decl)
        };
        let outer = std::mem::replace(&mut self.view, inner);
        let body = self.checker().forward_parameters(wanted, make);
        let inner = std::mem::replace(&mut self.view, outer);
        body.filter(|_| inner.quiet_errors.unwrap_or(0) == 0)
    }
}
