//! Rules about particular expressions that their types do not capture.

use crate::{Builtin, Call, Expr, ExprKind, Program, Signature, Ty, codes};
use slang_base::Span;
use slang_syntax::ast::{BinaryOp, ModifierKind};

impl Program {
    pub(crate) fn check_call_rules(
        &mut self,
        call: &Call,
        _signature: &Signature,
        explicit: Option<&[Ty]>,
        span: Span,
    ) {
        let decl = call.callee.decl;
        if self.decls[decl].is_library() {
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
