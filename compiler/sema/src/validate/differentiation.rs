//! The attributes of automatic differentiation, and what they ask of the declarations that carry them.

use crate::rules::ASSOCIATIONS;
use crate::{AttributeKind, DeclId, DeclKind, Derivative, Direction, Expr, ExprKind, Program, Ty, codes};
use slang_base::Span;
use slang_syntax::ast::{self, ModifierKind};

impl Program {
    /// Whether the compiler derives this kind of derivative from the body.
    pub(super) fn derives(&self, id: DeclId, derivative: Derivative) -> bool {
        let decl = &self.decls[id];
        decl.is_marked(AttributeKind::Differentiable)
            || (derivative == Derivative::Forward && decl.is_marked(AttributeKind::ForwardDifferentiable))
    }

    /// Whether a call of the function has this kind of derivative, by whatever means.
    pub fn is_differentiable(&mut self, id: DeclId, derivative: Derivative) -> bool {
        let decl = &self.decls[id];
        let marks = [
            AttributeKind::TreatAsDifferentiable,
            AttributeKind::MaybeDifferentiable,
            AttributeKind::PrimalSubstitute,
            AttributeKind::TrivialForwardDerivative,
        ];
        let storage = decl.parent.filter(|_| matches!(decl.kind, DeclKind::Accessor(_)));
        if self.derives(id, derivative)
            || marks.iter().any(|mark| decl.is_marked(*mark))
            || decl.has_attribute("__partials")
            || decl.is_marked(if derivative == Derivative::Forward {
                AttributeKind::ForwardDerivative
            } else {
                AttributeKind::BackwardDerivative
            })
            || matches!(decl.syntax.kind, ast::DeclKind::Empty)
            || storage.is_some_and(|storage| self.derives(storage, derivative))
        {
            return true;
        }
        self.scopes.reverse_associations.clone().into_iter().any(|function| {
            let serves = ASSOCIATIONS
                .into_iter()
                .filter(|entry| entry.0 != Some(Derivative::Forward) || derivative == Derivative::Forward);
            serves.into_iter().any(|entry| self.named_by(function, entry.2).iter().any(|named| named.decl == id))
        })
    }

    pub(crate) fn check_vector_condition(&mut self, span: Span) {
        if self.derives(self.frame.decl, Derivative::Forward) && !self.decls[self.frame.decl].is_library() {
            self.error(
                codes::VECTOR_CONDITION,
                span,
                "`?:` on vectors evaluates both sides; write `select(…)` in a differentiable function",
            );
        }
    }

    pub(super) fn check_has_backward_derivative(&mut self, call: &crate::Call, span: Span) {
        let decl = call.callee.decl;
        if call.callee.derivatives.first() == Some(&Derivative::Backward)
            && self.decls[decl].is_marked(AttributeKind::ForwardDifferentiable)
            && !self.is_differentiable(decl, Derivative::Backward)
        {
            let message =
                format!("`{}` is only `[ForwardDifferentiable]`; mark it `[Differentiable]`", self.decls[decl].name);
            self.error(codes::NOT_DIFFERENTIABLE, span, message);
        }
    }

    pub(crate) fn check_no_diff_operand(&mut self, operand: &Expr, span: Span) {
        if matches!(operand.kind, ExprKind::Local(_) | ExprKind::Global(..) | ExprKind::Int(_) | ExprKind::Float(_)) {
            self.error(
                codes::MISPLACED_NO_DIFF,
                span,
                "`no_diff` goes before a call or a subscript; for a value, write `detach(…)`",
            );
        } else if !self.decls[self.frame.decl].is_library() && !self.is_in_differentiable_function() {
            self.error(codes::NO_DIFF_OUTSIDE, span, "`no_diff` belongs in a differentiable function");
        }
    }

    fn is_in_differentiable_function(&mut self) -> bool {
        let around: Vec<DeclId> = self.ancestors(self.frame.decl).filter(|&id| self.decls[id].is_callable()).collect();
        around.is_empty()
            || around.into_iter().any(|id| {
                self.is_differentiable(id, Derivative::Forward) || self.is_differentiable(id, Derivative::Backward)
            })
    }

    pub(super) fn check_derivative_attributes(&mut self, id: DeclId) {
        let syntax = self.decls[id].syntax.clone();
        if syntax.attributes.is_empty() {
            return;
        }
        if self.decls[id].is_library() {
            let args = self.identity_list(id);
            self.partials(&crate::Callee::new(id, args));
            return;
        }
        for (derivative, direct, reverse) in ASSOCIATIONS {
            if self.decls[id].is_marked(direct) {
                self.attached_body(id, derivative, false);
            }
            if let Some(span) = self.decls[id].written(reverse).map(|written| written.span) {
                self.check_reverse_association(id, (derivative, direct, reverse), span);
            }
        }
        if let Some(attribute) = self.decls[id]
            .written(AttributeKind::MaybeDifferentiable)
            .filter(|_| self.requiring_interface(id).is_none())
        {
            self.error(
                codes::MISPLACED_ATTRIBUTE,
                attribute.span,
                "`[MaybeDifferentiable]` is only for an interface's requirements",
            );
        }
        if self.derives(id, Derivative::Forward) {
            self.check_differentiable_signature(id);
            if let Some(body) = self.body(id).filter(|_| !self.diagnostics.has_errors()) {
                self.check_derivative_flow(id, &body);
            }
        }
    }

    fn check_reverse_association(
        &mut self,
        id: DeclId,
        (derivative, direct, name): (Option<Derivative>, AttributeKind, AttributeKind),
        span: Span,
    ) {
        let named = self.named_by(id, name);
        if named.is_empty() {
            return;
        }
        let served: Vec<DeclId> =
            named.iter().map(|named| named.decl).filter(|&primal| self.can_serve(id, primal, derivative)).collect();

        if self.requiring_interface(id).is_some() {
            self.error(codes::DERIVATIVE_OF_REQUIREMENT, span, "an interface's requirement cannot be a derivative");
        } else if served.is_empty() {
            let wanted = self.derived_signature(named[0].decl, derivative.as_slice());
            self.report_derivative_mismatch(name, &wanted, span);
        } else if served.iter().all(|&primal| self.decls[primal].is_marked(direct)) {
            let message = format!("`{}` already has a `[{}]`", self.decls[served[0]].name, direct.name());
            self.error(codes::SECOND_DERIVATIVE, span, message);
        } else if named.iter().all(|named| self.requiring_interface(named.decl).is_some()) {
            self.error(
                codes::DERIVATIVE_OF_REQUIREMENT,
                span,
                "an interface's requirement cannot be given a derivative",
            );
        } else if derivative.is_none()
            && named.iter().any(|named| self.derives(named.decl, Derivative::Forward))
            && !self.is_differentiable(id, Derivative::Forward)
        {
            self.error(codes::SUBSTITUTE_NOT_DIFFERENTIABLE, span, "a primal substitute must be differentiable itself");
        }
    }

    fn check_differentiable_signature(&mut self, id: DeclId) {
        let signature = self.signature(id);
        if signature.throws.is_some() {
            self.error(
                codes::NOT_DIFFERENTIABLE,
                self.decls[id].span,
                "a function that throws cannot be differentiable",
            );
        }
        let is_constref_method = self.decls[id].is_marked(AttributeKind::ConstRefThis);
        for param in if is_constref_method { &signature.params } else { signature.explicit_params() } {
            if matches!(param.direction, Direction::ConstRef | Direction::Ref)
                && !param.no_diff
                && self.differential(param.ty).is_some()
            {
                let span = param.syntax.as_ref().map_or(self.decls[id].span, |syntax| syntax.span);
                self.error(
                    codes::DIFFERENTIABLE_REFERENCE,
                    span,
                    "a differentiable parameter cannot be a reference; mark it `no_diff`",
                );
            }
        }
    }

    pub(super) fn check_differentiable_witness(&mut self, requirement: DeclId, found: DeclId) {
        for derivative in [Derivative::Forward, Derivative::Backward] {
            if self.derives(requirement, derivative)
                && !self.decls[found].is_library()
                && !self.is_differentiable(found, derivative)
            {
                let message = format!("`{}` must be differentiable, as its interface requires", self.decls[found].name);
                return self.error(codes::WITNESS_NOT_DIFFERENTIABLE, self.decls[found].span, message);
            }
        }
    }

    /// Each differentiable field needs a place in a `Differential` that the user wrote.
    pub(super) fn check_differential_fields(&mut self, id: DeclId) {
        let own = self.self_type(id);
        if self.differential(own).is_some() && self.handle_differential(own).is_some() {
            let message = "a type cannot be both `IDifferentiable` and `IDifferentiablePtrType`";
            return self.error(codes::TWO_KINDS_OF_DIFFERENTIAL, self.decls[id].span, message);
        }
        let is_mapped = self
            .differential(own)
            .is_some_and(|differential| differential != own && self.as_named(differential, DeclKind::Struct).is_some());
        for (field, place) in self.fields(id).iter().zip(self.differential_fields(own)).filter(|_| is_mapped) {
            if let (Some(decl), None) = (field.decl, place)
                && !self.decls[decl].has(ModifierKind::NoDiff)
                && !self.decls[decl].is_marked(AttributeKind::DerivativeMember)
                && self.differential(field.ty).is_some()
            {
                let message = format!(
                    "`Differential` has no field for `{}`; name one with `[DerivativeMember]`, or write `no_diff`",
                    field.name
                );
                self.error(codes::UNMAPPED_FIELD, self.decls[decl].span, message);
            }
        }
    }

    pub(super) fn check_derivative_member(&mut self, id: DeclId) {
        let owner = self.decls[id].parent;
        let Some(attribute) = self.decls[id].written(AttributeKind::DerivativeMember).cloned() else { return };
        if self.decls[id].kind != DeclKind::Field || owner.is_none() {
            return self.error(codes::MISPLACED_ATTRIBUTE, attribute.span, "`[DerivativeMember]` is only for fields");
        }
        let ty = self.declared_type(id);
        if ty != Ty::ERROR && self.differential_pair(ty).is_none() && !self.types.is_generic(ty) {
            return self.error(
                codes::NOT_DIFFERENTIABLE,
                attribute.span,
                format!("`{}` is not differentiable", self.show(ty)),
            );
        }
        if let Some(ast::ExprKind::Member(differential, name)) = attribute.args.first().map(|arg| &arg.kind) {
            let ty = self.check_type(differential);
            if ty != Ty::ERROR && self.members(ty, name.symbol).is_empty() {
                self.error(
                    codes::NO_SUCH_MEMBER,
                    name.span,
                    format!("`{}` has no member `{}`", self.show(ty), name.symbol),
                );
            }
        }
    }
}
