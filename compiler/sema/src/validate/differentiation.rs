//! Rules of automatic differentiation that can be checked where a function is declared.

use crate::{DeclId, Program, codes};
use slang_base::Span;

impl Program {
    pub fn is_marked_differentiable(&self, id: DeclId) -> bool {
        ["Differentiable", "BackwardDifferentiable", "ForwardDifferentiable"]
            .iter()
            .any(|name| self.decls[id].has_attribute(name))
    }

    pub(crate) fn check_vector_condition(&mut self, span: Span) {
        if self.is_marked_differentiable(self.frame.decl) {
            self.error(
                codes::VECTOR_CONDITION,
                span,
                "`?:` on vectors evaluates both sides; write `select(…)` in a differentiable function",
            );
        }
    }

    pub(super) fn check_derivative_attributes(&mut self, _id: DeclId) {}

    pub(super) fn check_differentiable_witness(&mut self, _requirement: DeclId, _found: DeclId) {}
}
