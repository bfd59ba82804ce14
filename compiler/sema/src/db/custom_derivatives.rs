//! The functions that attributes attach to another: custom derivatives, primal substitutes, and partials.
//!
//! Each is handed out as an adapter with just the signature that differentiation expects, whatever its own.

use crate::body::{BodyChecker, Overloads, Term};
use crate::db::decl::Lazy;
use crate::names::Candidate;
use crate::{
    AttributeKind, Body, Callee, DeclId, DeclKind, Derivative, Direction, Expr, List, Parameter, Program, Signature,
};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast;
use std::rc::Rc;

/// `None` stands for a primal substitute.
pub(crate) const ASSOCIATIONS: [(Option<Derivative>, AttributeKind, AttributeKind); 3] = [
    (Some(Derivative::Forward), AttributeKind::ForwardDerivative, AttributeKind::ForwardDerivativeOf),
    (Some(Derivative::Backward), AttributeKind::BackwardDerivative, AttributeKind::BackwardDerivativeOf),
    (None, AttributeKind::PrimalSubstitute, AttributeKind::PrimalSubstituteOf),
];

impl Program {
    /// Has the signature of `fwd_diff` or `bwd_diff` of `primal`, whose own derivatives are ignored.
    pub fn custom_derivative(&mut self, primal: &Callee, derivative: Derivative) -> Option<Callee> {
        self.associated_function(primal, Some(derivative))
    }

    /// The function to differentiate in place of `primal`; it has the same signature.
    pub fn primal_substitute(&mut self, primal: &Callee) -> Option<Callee> {
        self.associated_function(primal, None)
    }

    /// For an element-wise library function, its derivative by each parameter, as functions of the same parameters.
    pub fn partials(&mut self, primal: &Callee) -> Vec<Callee> {
        let decl = primal.decl;
        let signature = self.signature(decl);
        let mut partials = Vec::new();
        for written in
            &self.decls[decl].written(AttributeKind::Partials).map_or(Vec::new(), |attribute| attribute.args.clone())
        {
            let body = self.within(decl, |program| {
                program.forwarding_body(&signature, false, |checker, _| checker.check_expr(written))
            });
            partials.push_all(
                body.map(|body| Callee::new(self.add_adapter("partial", decl, signature.clone(), body), primal.args)),
            );
        }
        partials
    }

    fn associated_function(&mut self, primal: &Callee, derivative: Option<Derivative>) -> Option<Callee> {
        let (_, direct, reverse) = ASSOCIATIONS.into_iter().find(|entry| entry.0 == derivative)?;
        let derivatives = derivative.into_iter().into_vec();
        if self.decls[primal.decl].is_marked(direct) {
            let (signature, body) =
                (self.derived_signature(primal.decl, &derivatives), self.attached_body(primal.decl, derivative, true)?);
            return Some(Callee::new(self.add_adapter(direct.name(), primal.decl, signature, body), primal.args));
        }
        for function in self.scopes.reverse_associations.clone() {
            if self.is_reachable(function)
                && self.named_by(function, reverse).iter().any(|named| named.decl == primal.decl)
            {
                let signature = self.signature_of(&Callee { derivatives: derivatives.clone(), ..primal.clone() });
                if let Some(body) = self.reverse_body(function, primal, &signature) {
                    return Some(Callee::new(
                        self.add_adapter(direct.name(), self.view.decl, signature, body),
                        List::EMPTY,
                    ));
                }
            }
        }
        None
    }

    fn add_adapter(&mut self, name: &str, parent: DeclId, signature: Rc<Signature>, body: Rc<Body>) -> DeclId {
        let adapter = self.synthesize(name, DeclKind::Function, parent, self.decls[parent].span);
        let mut syntax = (*self.decls[adapter].syntax).clone();
        for kind in [AttributeKind::Differentiable, AttributeKind::ForceInline] {
            let name = ast::Name { symbol: slang_base::Symbol::new(kind.name()), span: Span::NONE };
            syntax.attributes.push(ast::Attribute { name, args: Vec::new(), span: Span::NONE });
        }
        self.decls[adapter].marks = self.marks_among(&syntax.attributes);
        self.decls[adapter].syntax = Rc::new(syntax);
        self.decls[adapter].signature = Lazy::Done(signature);
        self.decls[adapter].body = Lazy::Done(Some(body));
        adapter
    }

    /// The overloads that an attribute of `decl` names.
    fn overloads_in(&mut self, decl: DeclId, attribute: AttributeKind) -> Option<Overloads> {
        let written = &self.decls[decl].written(attribute)?.args.first()?.clone();
        self.within(decl, |program| match program.checker().term(written) {
            Term::Overloads(overloads) => Some(overloads),
            Term::Type(ty, _) => Some(program.checker().constructors(ty, written.span)),
            term if term.is_error() => None,
            _ => {
                program.error(
                    crate::codes::NOT_CALLABLE,
                    written.span,
                    format!("`[{}]` needs a function", attribute.name()),
                );
                None
            }
        })
    }

    pub(crate) fn named_by(&mut self, decl: DeclId, attribute: AttributeKind) -> Vec<Candidate> {
        self.overloads_in(decl, attribute).map_or(Vec::new(), |overloads| overloads.candidates)
    }

    /// The call of the function that `decl`'s own attribute names.
    pub(crate) fn attached_body(
        &mut self,
        decl: DeclId,
        derivative: Option<Derivative>,
        quiet: bool,
    ) -> Option<Rc<Body>> {
        let (_, attribute, _) = ASSOCIATIONS.into_iter().find(|entry| entry.0 == derivative)?;
        let overloads = self.overloads_in(decl, attribute)?;
        let signature = self.derived_signature(decl, derivative.as_slice());
        self.within(decl, |program| {
            let own = program.identity_args(decl).split_off(program.decls[decl].outer_count as usize);
            let explicit = Overloads { explicit: Some(own), ..overloads.clone() };
            let body = program.call_body(&signature, &overloads).or_else(|| program.call_body(&signature, &explicit));
            if body.is_none() && !quiet {
                program.report_derivative_mismatch(attribute, &signature, overloads.span);
            }
            body
        })
    }

    pub(crate) fn report_derivative_mismatch(&mut self, attribute: AttributeKind, wanted: &Signature, span: Span) {
        let show = |param: &Parameter| {
            format!("{}{}", if param.direction == Direction::InOut { "inout " } else { "" }, self.show(param.ty))
        };
        let params = wanted.params.iter().mapped(show);
        let message = format!(
            "`[{}]` needs a function that takes ({}) and gives `{}`",
            attribute.name(),
            params.join(", "),
            self.show(wanted.result)
        );
        self.error(crate::codes::DERIVATIVE_MISMATCH, span, message);
    }

    /// Whether `function` can be this derivative of `primal`. If that is generic, it may serve just some instances.
    pub(crate) fn can_serve(&mut self, function: DeclId, primal: DeclId, derivative: Option<Derivative>) -> bool {
        let signature = self.derived_signature(primal, derivative.as_slice());
        !self.decls[primal].params.is_empty()
            || !self.decls[function].params.is_empty()
            || self.reverse_body(function, &Callee::new(primal, List::EMPTY), &signature).is_some()
    }

    /// The call of `function`, if it fits this instance of the function that it is for.
    fn reverse_body(&mut self, function: DeclId, primal: &Callee, signature: &Signature) -> Option<Rc<Body>> {
        let (name, args) = (self.decls[function].name, self.types.items(primal.args));
        let mut candidates = vec![Candidate { decl: function, outer: List::EMPTY, distance: 0, owner: None }];
        if let Some(owner) = self.enclosing_type(function) {
            let owner = self.enclosing_type(primal.decl).unwrap_or(owner);
            let ty = self.self_type(owner);
            let ty = self.substitute(ty, &args);
            let members = self.members(ty, name).into_iter().filtered(|member| member.decl == function);
            if !members.is_empty() || self.decls[function].outer_count > 0 {
                candidates = members;
            }
        }
        let overloads = Overloads::new(name, candidates, None, Span::NONE);
        let explicit = Some(args[self.decls[primal.decl].outer_count as usize..].to_vec());
        self.call_body(signature, &overloads)
            .or_else(|| self.call_body(signature, &Overloads { explicit, ..overloads }))
    }

    /// A method's counterpart may be a static function that takes `this` first, or a method of its primal value.
    fn call_body(&mut self, signature: &Signature, overloads: &Overloads) -> Option<Rc<Body>> {
        let call = |checker: &mut BodyChecker, receiver: Option<Expr>, args| {
            let overloads = Overloads { receiver: receiver.map(Box::new), is_implicit: false, ..overloads.clone() };
            let call = checker.call_overloads(overloads, args, Span::NONE);
            checker.require_gradients_written(&call, signature);
            call
        };
        let primal = |checker: &mut BodyChecker, this: Expr| match checker
            .db
            .builtin_arg(this.ty, crate::Builtin::DifferentialPair)
        {
            Some(ty) => this.field(0, ty),
            None => this,
        };
        let as_static = self.forwarding_body(signature, true, |checker, args| call(checker, None, args));
        if as_static.is_some() || !signature.has_this {
            return as_static;
        }
        let as_method = self.forwarding_body(signature, true, |checker, mut args| {
            let this = primal(checker, args.remove(0));
            call(checker, Some(this), args)
        });
        as_method.or_else(|| {
            self.forwarding_body(signature, true, |checker, mut args| {
                let this = primal(checker, args.remove(0));
                call(checker, None, [vec![this], args].concat())
            })
        })
    }
}
