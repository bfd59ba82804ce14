//! Lambdas, and functions used as values. Each becomes a struct of its captures with an `operator()`.

use super::BodyChecker;
use super::Overloads;
use super::frame::Closure;
use crate::db::decl::Lazy;
use crate::lints;
use crate::{Body, DeclKind, Direction, Expr, ExprKind, Parameter, Signature, Stmt, StmtKind, Ty, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast;
use std::rc::Rc;

impl BodyChecker<'_> {
    pub(super) fn check_lambda(&mut self, params: &[Rc<ast::Decl>], body: &ast::Stmt, span: Span) -> Expr {
        let params = params.iter().mapped(|param| self.parameter(param));
        self.closure(params, span, |checker| checker.check_block(body))
    }

    /// A function's name as a value: a lambda that calls it.
    pub(super) fn function_value(&mut self, overloads: Overloads) -> Expr {
        let span = overloads.span;
        let Some(callee) = self.only_callee(&overloads) else {
            let message = format!(
                "`{}` is overloaded or generic, so it must be called; wrap it in a lambda to pass it",
                overloads.name
            );
            return self.fail(codes::AMBIGUOUS, span, message);
        };
        let signature = self.db.signature_of(&callee);
        let (receiver, name) = (overloads.receiver.clone().filter(|_| signature.has_this), Symbol::new("$receiver"));
        self.closure(signature.explicit_params().to_vec(), span, |checker| {
            let locals = checker.frame.locals.iter().skip(1).mapped(|(id, local)| (id, local.ty));
            let args = locals.into_iter().mapped(|(id, ty)| Expr::new(ExprKind::Local(id), ty, span));
            let receiver = receiver.and_then(|receiver| checker.frame.capture(name, *receiver)).map(Box::new);
            let call = checker.call_overloads(Overloads { receiver, ..overloads }, args, span);
            checker.frame.result = Some(call.ty);
            vec![Stmt {
                kind: if call.ty == Ty::VOID { StmtKind::Expr(call) } else { StmtKind::Return(Some(call)) },
                span,
            }]
        })
    }

    /// The function that a name means without any arguments to go by.
    pub(crate) fn only_callee(&mut self, overloads: &Overloads) -> Option<crate::Callee> {
        let mut callees = Vec::new();
        for candidate in &overloads.candidates {
            let mut given = self.db.types.items(candidate.outer).to_vec();
            let Ok(explicit) =
                self.db.group_arguments(candidate.decl, overloads.explicit.as_deref().unwrap_or_default())
            else {
                continue;
            };
            given.extend(explicit);
            if let Ok(args) = self.db.solve(self.db.start_inference(candidate.decl, &given)) {
                let decl = self.db.definition(candidate.decl);
                callees.push((
                    crate::Callee { decl, args, derivatives: overloads.derivatives.clone() },
                    candidate.distance,
                ));
            }
        }
        callees.dedup_by(|a, b| a.0 == b.0);
        match &callees[..] {
            [first, second, ..] if first.1 == second.1 => None,
            _ => callees.into_iter().next().map(|entry| entry.0),
        }
    }

    fn closure(&mut self, params: Vec<Parameter>, span: Span, check: impl FnOnce(&mut Self) -> Vec<Stmt>) -> Expr {
        let owner = self.db.synthesize("Lambda", DeclKind::Struct, self.db.view.decl, span);
        let ty = self.db.self_type(owner);
        let outer = std::mem::take(&mut self.frame);
        self.frame.closure = Some(Box::new(Closure { outer, ty, captures: Vec::new() }));
        self.add_local(Symbol::new("$closure"), ty, span, false);
        self.declare_parameters(&params);
        let statements = check(self);
        let Some(closure) = self.frame.closure.take() else { return Expr::error(span) };
        let inner = std::mem::replace(&mut self.frame, closure.outer);

        for (name, value) in &closure.captures {
            if !self.db.is_copyable(value.ty) {
                self.db.error(
                    codes::UNCOPYABLE_CAPTURE,
                    span,
                    format!("a lambda copies what it uses, but `{name}` cannot be copied"),
                );
            }
            let field = self.db.synthesize(name.as_str().trim_start_matches('$'), DeclKind::Field, owner, span);
            self.db.decls[field].ty = Lazy::Done(value.ty);
            self.db.decls[owner].members.push(field);
        }
        let result = inner.result.unwrap_or(Ty::VOID);
        let pack = self.db.pack_of(&params.iter().mapped(|param| param.ty));
        self.db.decls[owner].bases = Lazy::Done(Rc::from([self.db.library_type("IFunc", &[result, pack])]));
        let this = Parameter { no_diff: true, ..Parameter::new("closure", ty, Direction::In) };
        let signature = Signature { has_this: true, ..Signature::new([vec![this], params].concat(), result) };
        let body = Rc::new(Body::new(inner.locals, statements, span));
        let call = self.db.synthesize("()", DeclKind::Function, owner, span);
        self.db.adopt(call);
        self.db.decls[call].signature = Lazy::Done(Rc::new(signature));
        self.db.decls[call].body = Lazy::Done(Some(body.clone()));
        lints::check_flow(self.db, call, &body);
        Expr::new(ExprKind::Aggregate(closure.captures.into_iter().mapped(|capture| capture.1)), ty, span)
    }
}
