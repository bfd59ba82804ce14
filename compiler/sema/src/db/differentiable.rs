//! Which functions have derivatives.

use crate::db::ASSOCIATIONS;
use crate::{AttributeKind, DeclId, DeclKind, Derivative, Program};
use slang_base::lists::*;
use slang_syntax::ast::{self};

impl Program {
    /// Whether the compiler derives this kind of derivative from the body.
    pub(crate) fn derives(&self, id: DeclId, derivative: Derivative) -> bool {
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
            || decl.is_marked(AttributeKind::Partials)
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
}
