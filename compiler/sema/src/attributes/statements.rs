//! What attributes ask of a branch or a loop.

use super::AttributeKind;
use crate::body::BodyChecker;
use crate::{Hint, Program, Ty};
use slang_base::lists::*;
use slang_syntax::ast;

impl Program {
    pub(crate) fn hint_of(&mut self, statement: &ast::Stmt) -> Hint {
        let hint = |(kind, _)| match kind {
            AttributeKind::Flatten => Some(Hint::Flatten),
            AttributeKind::Branch => Some(Hint::Branch),
            AttributeKind::Unroll => Some(Hint::Unroll),
            AttributeKind::Loop => Some(Hint::DontUnroll),
            AttributeKind::ForceUnroll => Some(Hint::ForceUnroll),
            _ => None,
        };
        self.marks_among(&statement.attributes).into_iter().find_map(hint).unwrap_or(Hint::None)
    }
}

impl BodyChecker<'_> {
    /// The most iterations that a loop promises to run.
    pub(crate) fn loop_bound(&mut self, statement: &ast::Stmt) -> Option<Ty> {
        let bound = |(kind, position): (AttributeKind, usize)| {
            let count = statement.attributes[position].args.first()?;
            matches!(kind, AttributeKind::MaxIters | AttributeKind::ForceUnroll).then_some((kind, count))
        };
        let (kind, count) = self.db.marks_among(&statement.attributes).into_iter().find_map(bound)?;
        self.number(kind, count).map(|count| count.value)
    }
}
