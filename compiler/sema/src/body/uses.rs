//! Rules about particular expressions that their types do not capture.

use super::BodyChecker;
use crate::lints;
use crate::{AttributeKind, Builtin, Call, Expr, ExprKind, Signature, Ty, TyKind, codes};
use slang_base::Span;
use slang_base::lists::*;
use slang_syntax::ast::{BinaryOp, ModifierKind};

impl BodyChecker<'_> {
    pub(crate) fn check_call_rules(&mut self, call: &Call, signature: &Signature, explicit: Option<&[Ty]>, span: Span) {
        let decl = call.callee.decl;
        if !self.db.decls[self.db.view.decl].is_library() {
            self.check_constant_arguments(call, signature);
            self.check_associated_values(call);
            self.check_opened_once(call);
            lints::check_has_derivative(self.db, call, span);
        }
        if self.db.decls[decl].is_library() {
            if self.db.decls[decl].is_marked(AttributeKind::Formats) {
                self.check_formatted(call);
            }
            self.check_atomic_place(call, signature, span);
            return;
        }
        self.check_qualifiers_kept(call, signature);
        if let Some(&interface) = explicit.unwrap_or_default().iter().find(|&&arg| self.db.is_interface(arg))
            && self.db.is_modern()
            && !self.db.constraints(decl).is_empty()
        {
            let message = format!(
                "a generic cannot be specialised with the interface `{}`; pass the value and let the type be inferred",
                self.db.show(interface)
            );
            self.db.error(codes::SPECIALIZED_WITH_INTERFACE, span, message);
        }
    }

    fn check_qualifiers_kept(&mut self, call: &Call, signature: &Signature) {
        let caller = self.db.view.decl;
        for (arg, param) in call.args.iter().zip(&signature.params) {
            let variable = match arg.kind {
                ExprKind::Global(decl, _) => Some(self.db.decls[decl].syntax.clone()),
                ExprKind::Local(local) if self.db.decls[caller].is_callable() && self.frame.closure.is_none() => {
                    self.db.signature(caller).params.get(local.index()).and_then(|own| own.syntax.clone())
                }
                _ => None,
            };
            let Some((variable, parameter)) = variable.zip(param.syntax.as_ref()) else { continue };
            let is_dropped = |kind| lints::MEMORY_QUALIFIERS.contains(&kind) && !parameter.has(kind);
            if let Some(dropped) = variable.modifiers.iter().find(|modifier| is_dropped(modifier.kind)) {
                let qualifier = self.db.sources.snippet(dropped.span);
                let message = format!("this is `{qualifier}`, but the parameter `{}` is not", param.name);
                self.db.error(codes::QUALIFIER_DROPPED, arg.span, message);
            }
        }
    }

    /// An atomic operation on a variable of one's own is a mistake, since nothing else can see it.
    fn check_atomic_place(&mut self, call: &Call, signature: &Signature, span: Span) {
        if let Some((place, param)) = call.args.first().zip(signature.params.first())
            && param.direction == crate::Direction::Ref
            && self.db.decls[call.callee.decl].name.as_str().starts_with("Interlocked")
            && self.is_private_memory(place)
        {
            self.db.error(
                codes::UNSHARED_ATOMIC,
                span,
                "an atomic operation needs `groupshared` memory or a buffer, not a variable of one thread",
            );
        }
    }

    /// A parameter that is not a copy may be a reference to anything.
    fn is_private_memory(&mut self, place: &Expr) -> bool {
        match place.root().kind {
            ExprKind::Local(local) if self.db.decls[self.db.view.decl].is_callable() => {
                let signature = self.db.signature(self.db.view.decl);
                let is_copy = |param: &crate::Parameter| {
                    param.direction == crate::Direction::In
                        && param.syntax.as_ref().is_some_and(|it| !it.has(ModifierKind::GroupShared))
                };
                signature.params.get(local.index()).is_none_or(is_copy)
            }
            ExprKind::Global(decl, _) => {
                self.db.decls[decl].has(ModifierKind::Static) && !self.db.decls[decl].has(ModifierKind::GroupShared)
            }
            _ => false,
        }
    }

    /// A format has a place for scalars and vectors only.
    fn check_formatted(&mut self, call: &Call) {
        for arg in call.args.iter().skip(1) {
            let types = self.db.pack_items(arg.ty).unwrap_or_else(|| [arg.ty].into());
            let concrete = types.iter().filter(|&&ty| !self.db.types.is_generic(ty) && !self.db.is_interface(ty));
            if let Some(ty) = concrete.find(|&&ty| self.db.as_named(ty, crate::DeclKind::Struct).is_some()).copied() {
                let message = format!("a message can hold scalars and vectors, but not `{}`", self.db.show(ty));
                self.db.error(codes::CANNOT_FORMAT, arg.span, message);
            }
        }
    }

    /// The interface-typed local that a value of one of its associated types came from.
    pub(crate) fn opened_from(&self, value: &Expr) -> Option<crate::LocalId> {
        match (&value.kind, self.db.types.kind(value.ty)) {
            (ExprKind::Local(local), _) if self.db.is_interface(value.ty) => Some(*local),
            (ExprKind::Local(local), crate::TyKind::Associated(..)) => self.frame.locals[*local].opened_from,
            (ExprKind::Call(call), crate::TyKind::Associated(..)) => self.opened_from(call.args.first()?),
            _ => None,
        }
    }

    /// Two values of one interface may hold different types, whose associated types then differ too.
    fn check_associated_values(&mut self, call: &Call) {
        let Some((receiver, args)) =
            call.args.split_first().filter(|_| self.db.requiring_interface(call.callee.decl).is_some())
        else {
            return;
        };
        let Some(owner) = self.opened_from(receiver) else { return };
        for arg in args {
            if let Some(source) =
                self.opened_from(arg).filter(|&source| source != owner && !self.db.is_interface(arg.ty))
            {
                let (source, owner) = (self.frame.locals[source].name, self.frame.locals[owner].name);
                self.db.error(
                    codes::TYPE_MISMATCH,
                    arg.span,
                    format!("this is of `{source}`'s associated type, which need not be `{owner}`'s"),
                );
            }
        }
    }

    /// Two interface-typed variables may hold different types, so one generic parameter cannot stand for both.
    fn check_opened_once(&mut self, call: &Call) {
        let opened = |arg: &Expr| if let ExprKind::Local(local) = arg.kind { Some(local) } else { None };
        if call.args.iter().count_where(|arg| self.db.is_interface(arg.ty)) < 2 {
            return;
        }
        let declared = self.db.signature(call.callee.decl);
        for (position, (arg, param)) in call.args.iter().zip(&declared.params).enumerate() {
            let is_rival = |(other, earlier): (&Expr, &crate::Parameter)| {
                earlier.ty == param.ty && opened(other).zip(opened(arg)).is_some_and(|(a, b)| a != b)
            };
            if let TyKind::Param(generic) = self.db.types.kind(param.ty)
                && self.db.is_interface(arg.ty)
                && call.args[..position].iter().zip(&declared.params).any(is_rival)
                && self.db.is_constrained(call.callee.decl, generic)
            {
                let message = format!(
                    "this may hold another type than the argument before it, yet both must be one `{}`",
                    self.db.show(param.ty)
                );
                self.db.error(codes::CONFLICTING_TYPES, arg.span, message);
            }
        }
    }

    /// Texel offsets, alignments and `constexpr` parameters. What may yet fold is left to the back end.
    fn check_constant_arguments(&mut self, call: &Call, signature: &Signature) {
        let callee = &self.db.decls[call.callee.decl];
        let is_sampling =
            callee.is_library() && (callee.name.as_str().starts_with("Sample") || callee.name.as_str() == "Load");
        let is_library = callee.is_library();
        for (param, arg) in signature.params.iter().zip(&call.args) {
            let is_alignment = is_library && param.name.as_str() == "alignment";
            if is_alignment
                && let Some(value) = self
                    .db
                    .fold_integer(arg)
                    .and_then(|value| self.db.types.as_int(value))
                    .filter(|value| value & (value - 1) != 0)
            {
                self.db.error(
                    codes::BAD_ALIGNMENT,
                    arg.span,
                    format!("an alignment must be a power of two, not {value}"),
                );
            }
            let is_constexpr = param.syntax.as_ref().is_some_and(|syntax| syntax.has(ModifierKind::ConstExpr));
            if !(is_constexpr || is_alignment || is_sampling && param.name.as_str() == "offset") {
                continue;
            }
            if self.reads_shader_input(arg) {
                self.db.error(codes::NOT_CONSTANT, arg.span, format!("`{}` must be known at compile time", param.name));
            }
        }
    }

    /// Whether it depends on a shader parameter, or on a parameter of an entry point.
    pub(crate) fn reads_shader_input(&self, value: &Expr) -> bool {
        let mut reads = false;
        value.walk(&mut |part| match part.kind {
            ExprKind::Global(decl, _) => reads |= self.db.is_shader_parameter(decl),
            ExprKind::Local(local) => reads |= self.frame.locals[local].follows_input,
            _ => {}
        });
        reads
    }

    pub(crate) fn check_result_unused(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Call(call) if self.db.decls[call.callee.decl].is_marked(AttributeKind::NoDiscard) => {
                let message = format!("the result of `{}` must be used", self.db.decls[call.callee.decl].name);
                self.db.error(codes::RESULT_DISCARDED, value.span, message);
            }
            ExprKind::Comma(first, second) => {
                self.check_result_unused(first);
                self.check_result_unused(second);
            }
            ExprKind::Select(parts) => parts[1..].iter().for_each(|side| self.check_result_unused(side)),
            ExprKind::Binary(BinaryOp::And | BinaryOp::Or, _, last) if value.ty == Ty::BOOL => {
                self.check_result_unused(last)
            }
            ExprKind::Binary(BinaryOp::Eq, ..) => self.db.warning(
                codes::UNUSED_COMPARISON,
                value.span,
                "this comparison has no effect; did you mean `=`?",
            ),
            _ => {}
        }
    }

    /// Only device and group-shared memory has addresses.
    pub(crate) fn check_addressable(&mut self, place: &Expr, span: Span) {
        let has_address = match &place.root().kind {
            ExprKind::Deref(pointer) => self.db.builtin(pointer.ty) == Builtin::Pointer,
            ExprKind::Global(decl, _) => self.db.decls[*decl].has(ModifierKind::GroupShared),
            ExprKind::Error => true,
            _ => false,
        };
        if !has_address {
            self.db.error(
                codes::INVALID_ADDRESS,
                span,
                "only what a pointer points to, or `groupshared` memory, has an address",
            );
        }
    }
}
