//! Calls: what is being called, and how each argument reaches its parameter.

use super::BodyChecker;
use super::overloads::Match;
use super::{Overloads, Term};
use crate::{AttributeKind, Builtin, Call, DeclId, DeclKind, Direction, Expr, ExprKind, Ty, TyKind, codes};
use slang_base::lists::*;
use slang_base::{Span, Symbol};
use slang_syntax::ast::{self, LanguageVersion};

impl BodyChecker<'_> {
    pub(super) fn check_call(&mut self, callee: &ast::Expr, args: &[ast::Expr], span: Span) -> Term {
        if let ast::ExprKind::Name(name) = callee.kind
            && name.as_str().starts_with("__")
            && let Some(term) = self.special_form(name, args, span)
        {
            return term;
        }
        let is_trying = std::mem::take(&mut self.frame.is_trying);
        let callee = self.term(callee);
        let args = self.check_exprs(args);
        self.frame.is_trying = is_trying;
        Term::Value(self.call_term(callee, args, span))
    }

    pub(super) fn call_term(&mut self, callee: Term, args: Vec<Expr>, span: Span) -> Expr {
        if callee.is_error() || args.iter().any(|arg| self.db.types.has_error(arg.ty)) {
            return Expr::error(span);
        }
        let args = self.spread_packs(args);
        match callee {
            Term::Overloads(overloads) => self.call_overloads(overloads, args, span),
            Term::Type(ty, _) if args.is_empty() && self.needs_arguments(ty) => {
                let shown = self.db.show(ty);
                self.fail(codes::NO_OVERLOAD, span, format!("a `{shown}` is not made from nothing; write `{shown}(0)`"))
            }
            Term::Type(ty, selector) => {
                let mut value = self.construct(ty, args, span);
                if let ExprKind::Call(call) = &mut value.kind {
                    call.selector = selector.map(|selector| *selector);
                }
                value
            }
            Term::Generic(generic) => self.construct_generic(generic, args, span),
            Term::Namespace(_) => self.fail(codes::NOT_CALLABLE, span, "a namespace cannot be called"),
            Term::Value(value) => match self.call_operator(value) {
                Ok(overloads) => self.call_overloads(overloads, args, span),
                Err(value) => {
                    self.fail(codes::NOT_CALLABLE, span, format!("a `{}` cannot be called", self.db.show(value.ty)))
                }
            },
        }
    }

    fn needs_arguments(&mut self, ty: Ty) -> bool {
        let tag = self.db.underlying(ty);
        (self.db.numeric(tag).is_some() || self.db.builtin(ty) == Builtin::Pointer)
            && !self.db.decls[self.db.view.decl].is_library()
            && !self.has_fitting_constructor(ty, &[])
    }

    /// The `operator()` of a value.
    pub(super) fn call_operator(&mut self, value: Expr) -> Result<Overloads, Expr> {
        let (name, span) = (Symbol::new("()"), value.span);
        let candidates = self.db.members(value.ty, name);
        if candidates.is_empty() { Err(value) } else { Ok(Overloads::new(name, candidates, Some(value), span)) }
    }

    /// Replaces each pack of known length by its elements.
    pub(crate) fn spread_packs(&mut self, args: Vec<Expr>) -> Vec<Expr> {
        if !args.iter().any(|arg| matches!(self.db.types.kind(arg.ty), TyKind::Pack(_))) {
            return args;
        }
        let mut spread = Vec::new();
        for arg in args {
            match self.db.types.kind(arg.ty) {
                TyKind::Pack(items) => {
                    spread.push_all(
                        self.db.types.items(items).iter().zip(0..).map(|(&ty, index)| arg.clone().field(index, ty)),
                    );
                }
                _ => spread.push(arg),
            }
        }
        spread
    }

    pub(crate) fn call_overloads(&mut self, overloads: Overloads, args: Vec<Expr>, span: Span) -> Expr {
        match self.resolve_overloads(&overloads, &args, span) {
            Some(found) => self.build_call(overloads, found, args, span),
            None => Expr::error(span),
        }
    }

    pub(super) fn build_call(&mut self, overloads: Overloads, found: Match, args: Vec<Expr>, span: Span) -> Expr {
        let Match { candidate, callee, signature, takes_receiver, groups, .. } = found;
        let is_trying = std::mem::take(&mut self.frame.is_trying);
        self.check_use(callee.decl, overloads.span);
        #[cfg(feature = "editor")]
        if self.db.index.is_some() {
            self.db.note_call(callee.decl, overloads.span, &signature);
        }
        let (mut passed, mut selector) = (Vec::with_capacity(signature.params.len()), overloads.selector);
        match overloads.receiver {
            Some(receiver) if takes_receiver => {
                let receiver = self.upcast(*receiver, candidate.owner.unwrap_or(Ty::ERROR));
                passed.push(self.pass_receiver(receiver, &signature.params[0], &overloads.derivatives));
            }
            Some(receiver) if !overloads.is_implicit => selector = Some(receiver),
            _ => {}
        }
        let mut args = args.into_iter();
        for (param, group) in signature.params[passed.len()..].iter().zip(groups) {
            let mut given = args.by_ref().take(group.len());
            passed.push(match (self.db.types.kind(param.ty), param.default) {
                (TyKind::Pack(items), _) => {
                    let parts = given.zip(self.db.types.items(items).to_vec());
                    let parts = parts.mapped(|(arg, ty)| self.pass(arg, ty, param.direction));
                    Expr::new(ExprKind::Aggregate(parts), param.ty, span)
                }
                (_, Some(default)) if group.is_empty() => {
                    Expr::new(ExprKind::Initializer(default, callee.args), param.ty, span)
                }
                _ => self.pass(given.next().expect("it has no default, so it was given"), param.ty, param.direction),
            });
        }
        if let Some(error) = signature.throws {
            self.check_thrown(error, is_trying, span);
        }
        let is_storage = matches!(self.db.decls[callee.decl].kind, DeclKind::Property | DeclKind::Subscript);
        if is_storage && takes_receiver && self.has_mutating_getter(callee.decl) {
            self.require_mutable_receiver(&passed[0]);
        }
        let selector = selector.filter(|value| self.may_be_dynamic(value.ty)).map(|value| *value);
        let call = Box::new(Call { callee, args: passed, selector });
        self.check_call_rules(&call, &signature, overloads.explicit.as_deref(), span);
        let result =
            Expr::new(if is_storage { ExprKind::Storage(call) } else { ExprKind::Call(call) }, signature.result, span);
        match self.db.builtin_arg(result.ty, Builtin::Ref) {
            Some(referent) => result.wrap(ExprKind::Deref, referent),
            None => result,
        }
    }

    fn may_be_dynamic(&self, ty: Ty) -> bool {
        self.db.is_interface(ty) || self.db.is_abstract(ty)
    }

    fn has_mutating_getter(&self, storage: crate::DeclId) -> bool {
        let getter = self.db.accessor(storage, ast::AccessorKind::Get);
        getter.is_some_and(|getter| self.db.decls[getter].is_marked(AttributeKind::Mutating))
    }

    fn pass_receiver(&mut self, receiver: Expr, this: &crate::Parameter, derivatives: &[crate::Derivative]) -> Expr {
        if !derivatives.is_empty() && receiver.ty != this.ty {
            return self.paired_with_zero(receiver, this.ty);
        }
        if this.direction.writes() {
            self.require_mutable_receiver(&receiver);
        }
        receiver
    }

    /// A value as a differential pair, of any order, with a derivative of zero.
    fn paired_with_zero(&mut self, value: Expr, pair: Ty) -> Expr {
        let [primal, differential] = self.db.field_types(pair)[..] else { return value };
        let span = value.span;
        let value = if value.ty == primal { value } else { self.paired_with_zero(value, primal) };
        Expr::new(ExprKind::Aggregate(vec![value, Expr::new(ExprKind::Zero, differential, span)]), pair, span)
    }

    fn pass(&mut self, arg: Expr, ty: Ty, direction: Direction) -> Expr {
        if !direction.writes() {
            return self.convert(arg, ty);
        }
        if self.db.is_interface(ty) && !self.db.is_interface(arg.ty) {
            let message = format!(
                "a `{}` cannot receive every `{}` that the function may write",
                self.db.show(arg.ty),
                self.db.show(ty)
            );
            return self.fail(codes::CONCRETE_FOR_INTERFACE_OUTPUT, arg.span, message);
        }
        let is_reversible = self.survives_round_trip(arg.ty, ty);
        let arg = self.convert_explicitly(arg, ty);
        let place = match &arg.kind {
            ExprKind::Convert(place) | ExprKind::Erase(place) if is_reversible => place,
            _ => &arg,
        };
        self.require_writable(place, codes::ARGUMENT_NOT_WRITABLE, "pass this as an output");
        arg
    }

    /// Whether a variable can be converted for a call and back again with no bit changed.
    fn survives_round_trip(&mut self, from: Ty, to: Ty) -> bool {
        let (from, to) = (self.db.underlying(from), self.db.underlying(to));
        let (Some(from), Some(to)) = (self.db.numeric(from), self.db.numeric(to)) else {
            return !self.db.is_interface(to);
        };
        let elements = self.db.types.as_scalar(from.element).zip(self.db.types.as_scalar(to.element));
        self.db.scalar_count(from.shape) == self.db.scalar_count(to.shape)
            && elements.is_none_or(|(a, b)| a == b || (a.is_integer() && b.is_integer() && a.bits() == b.bits()))
    }

    /// An error that is thrown here must be caught or declared.
    pub(super) fn check_thrown(&mut self, error: Ty, is_acknowledged: bool, span: Span) {
        let is_caught = self.frame.catches.iter().any(|caught| caught.is_none_or(|caught| caught == error));
        let (code, message) = match self.frame.throws {
            _ if !is_acknowledged => (codes::MISSING_TRY, "this call can throw, so it needs `try`".to_string()),
            _ if is_caught || error == Ty::ERROR => return,
            _ if self.frame.in_defer => {
                (codes::THROW_IN_DEFER, "an error cannot leave a `defer`; catch it inside".to_string())
            }
            Some(declared) if declared == error => return,
            Some(declared) => (
                codes::WRONG_ERROR_TYPE,
                format!("this throws `{}`, but the function throws `{}`", self.db.show(error), self.db.show(declared)),
            ),
            None => (
                codes::UNCAUGHT,
                format!("nothing catches this `{}`, and the function does not say `throws`", self.db.show(error)),
            ),
        };
        self.db.error(code, span, message);
    }

    /// What holds of any mention of a declaration: that it is accessible, and still offered.
    pub(super) fn check_use(&mut self, id: DeclId, span: Span) {
        #[cfg(feature = "editor")]
        if self.db.index.is_some() {
            self.db.note_use(id, span);
        }
        self.db.check_access(id, span);
        let decl = &self.db.decls[id];
        let text = |attribute: &ast::Attribute| match attribute.args.last().map(|arg| &arg.kind) {
            Some(ast::ExprKind::String(text)) => format!(": {text}"),
            _ => String::new(),
        };
        let what =
            || if decl.kind == DeclKind::Constructor { "this constructor".into() } else { format!("`{}`", decl.name) };
        let year = match self.db.current_module().version {
            LanguageVersion::Legacy => 2018,
            LanguageVersion::V2025 => 2025,
            LanguageVersion::V2026 => 2026,
        };
        if decl.syntax.attributes.is_empty() || self.db.ancestors(self.db.view.decl).any(|outer| outer == id) {
            return;
        }
        if let Some(removal) = decl.written(AttributeKind::RemovedSince)
            && let Some(&ast::ExprKind::Int { value: since, .. }) = removal.args.first().map(|arg| &arg.kind)
            && since <= year
        {
            self.db.error(codes::REMOVED, span, format!("`{}` has been removed{}", decl.name, text(removal)));
        } else if let Some(deprecation) = decl.written(AttributeKind::Deprecated) {
            self.db.warning(codes::DEPRECATED, span, format!("{} is deprecated{}", what(), text(deprecation)));
        }
    }
}
