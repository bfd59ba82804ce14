//! Rules about particular expressions that their types do not capture.

use crate::{Builtin, Call, Expr, ExprKind, Program, Signature, Ty, codes};
use slang_base::Span;
use slang_syntax::ast::{BinaryOp, ModifierKind};

impl Program {
    pub(crate) fn check_call_rules(&mut self, call: &Call, signature: &Signature, explicit: Option<&[Ty]>, span: Span) {
        let decl = call.callee.decl;
        if !self.decls[self.frame.decl].is_library() {
            self.check_constant_arguments(call, signature);
            self.check_associated_values(call);
        }
        if self.decls[decl].is_library() {
            if self.decls[decl].has_attribute("__formats") {
                self.check_formatted(call);
            }
            return;
        }
        if let Some(&interface) = explicit.unwrap_or_default().iter().find(|&&arg| self.is_interface(arg))
            && self.is_modern()
            && !self.constraints(decl).is_empty()
        {
            let message = format!(
                "a generic cannot be specialised with the interface `{}`; pass the value and let the type be inferred",
                self.show(interface)
            );
            self.error(codes::SPECIALIZED_WITH_INTERFACE, span, message);
        }
    }

    /// A format has a place for scalars and vectors only.
    fn check_formatted(&mut self, call: &Call) {
        for arg in call.args.iter().skip(1) {
            let types = self.pack_items(arg.ty).unwrap_or_else(|| [arg.ty].into());
            let mut concrete = types.iter().filter(|&&ty| !self.types.is_generic(ty) && !self.is_interface(ty));
            if let Some(ty) = concrete.find(|&&ty| self.as_named(ty, crate::DeclKind::Struct).is_some()).copied() {
                let message = format!("a message can hold scalars and vectors, but not `{}`", self.show(ty));
                self.error(codes::CANNOT_FORMAT, arg.span, message);
            }
        }
    }

    /// The interface-typed local that a value of one of its associated types came from.
    pub(crate) fn opened_from(&self, value: &Expr) -> Option<crate::LocalId> {
        match (&value.kind, self.types.kind(value.ty)) {
            (ExprKind::Local(local), _) if self.is_interface(value.ty) => Some(*local),
            (ExprKind::Local(local), crate::TyKind::Associated(..)) => self.frame.locals[*local].opened_from,
            (ExprKind::Call(call), crate::TyKind::Associated(..)) => self.opened_from(call.args.first()?),
            _ => None,
        }
    }

    /// Two values of one interface may hold different types, whose associated types then differ too.
    fn check_associated_values(&mut self, call: &Call) {
        let Some((receiver, args)) =
            call.args.split_first().filter(|_| self.requiring_interface(call.callee.decl).is_some())
        else {
            return;
        };
        let Some(owner) = self.opened_from(receiver) else { return };
        for arg in args {
            if let Some(source) = self.opened_from(arg).filter(|&source| source != owner && !self.is_interface(arg.ty))
            {
                let (source, owner) = (self.frame.locals[source].name, self.frame.locals[owner].name);
                self.error(
                    codes::TYPE_MISMATCH,
                    arg.span,
                    format!("this is of `{source}`'s associated type, which need not be `{owner}`'s"),
                );
            }
        }
    }

    /// Texel offsets, alignments and `constexpr` parameters. What may yet fold is left to the back end.
    fn check_constant_arguments(&mut self, call: &Call, signature: &Signature) {
        let callee = &self.decls[call.callee.decl];
        let is_sampling =
            callee.is_library() && (callee.name.as_str().starts_with("Sample") || callee.name.as_str() == "Load");
        let is_library = callee.is_library();
        for (param, arg) in signature.params.iter().zip(&call.args) {
            let is_alignment = is_library && param.name.as_str() == "alignment";
            if is_alignment
                && let Some(value) = self
                    .fold_integer(arg)
                    .and_then(|value| self.types.as_int(value))
                    .filter(|value| value & (value - 1) != 0)
            {
                self.error(codes::BAD_ALIGNMENT, arg.span, format!("an alignment must be a power of two, not {value}"));
            }
            let is_constexpr = param.syntax.as_ref().is_some_and(|syntax| syntax.has(ModifierKind::ConstExpr));
            if !(is_constexpr || is_alignment || is_sampling && param.name.as_str() == "offset") {
                continue;
            }
            let mut reads_parameter = false;
            arg.walk(&mut |part| {
                reads_parameter |= matches!(part.kind, ExprKind::Global(decl, _) if self.is_shader_parameter(decl))
            });
            if reads_parameter {
                self.error(codes::NEEDS_CONSTANT, arg.span, format!("`{}` must be known at compile time", param.name));
            }
        }
    }

    pub(crate) fn check_result_unused(&mut self, value: &Expr) {
        match &value.kind {
            ExprKind::Call(call) if self.decls[call.callee.decl].has_attribute("NoDiscard") => {
                let message = format!("the result of `{}` must be used", self.decls[call.callee.decl].name);
                self.error(codes::RESULT_DISCARDED, value.span, message);
            }
            ExprKind::Comma(first, second) => {
                self.check_result_unused(first);
                self.check_result_unused(second);
            }
            ExprKind::Binary(BinaryOp::Eq, ..) => {
                self.warning(codes::UNUSED_COMPARISON, value.span, "this comparison has no effect; did you mean `=`?")
            }
            _ => {}
        }
    }

    /// Only device and group-shared memory has addresses.
    pub(crate) fn check_addressable(&mut self, place: &Expr, span: Span) {
        let has_address = match &place.root().kind {
            ExprKind::Deref(pointer) => self.builtin(pointer.ty) == Builtin::Pointer,
            ExprKind::Global(decl, _) => self.decls[*decl].has(ModifierKind::GroupShared),
            ExprKind::Error => true,
            _ => false,
        };
        if !has_address {
            self.error(
                codes::INVALID_ADDRESS,
                span,
                "only what a pointer points to, or `groupshared` memory, has an address",
            );
        }
    }
}
