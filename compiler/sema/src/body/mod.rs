//! Turns the syntax of types, expressions and statements into types and typed trees.
//!
//! Only code in this folder can see locals, loops and `catch`es. All else that it needs, it asks of the database.

mod adapters;
mod advice;
mod assembly;
mod call;
mod construct;
mod convert;
mod expr;
mod frame;
mod function;
mod init_lists;
mod keywords;
mod lambda;
mod locals;
mod member;
#[cfg(feature = "editor")]
mod mentions;
mod no_match;
mod operators;
mod overloads;
mod places;
mod ranking;
mod stmt;
mod type_syntax;
mod uses;

pub(crate) use expr::{Overloads, Term};
pub(crate) use function::initializer_body;
pub use places::address_space;

use crate::{Expr, Program, Ty};
use frame::Frame;
use slang_base::Span;

/// Checks one body, or one piece of syntax outside any, from the database's current viewpoint.
pub(crate) struct BodyChecker<'a> {
    pub db: &'a mut Program,
    frame: Frame,
}

impl BodyChecker<'_> {
    /// As [`Program::quietly`].
    fn quietly<T>(&mut self, attempt: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let outer = self.db.view.quiet_errors.replace(0);
        let result = attempt(self);
        let errors = std::mem::replace(&mut self.db.view.quiet_errors, outer);
        (errors == Some(0)).then_some(result)
    }
}

/// The expressions that lowering asks for, once generic arguments have made their types known.
impl Program {
    /// One that has no locals yet.
    pub(crate) fn checker(&mut self) -> BodyChecker<'_> {
        BodyChecker { db: self, frame: Frame::default() }
    }

    /// What `{}` gives for a struct: its constructor that takes nothing, or else its fields' defaults.
    pub fn default_value(&mut self, ty: Ty) -> Option<Expr> {
        let mut checker = self.checker();
        checker.default_construction(ty, Span::NONE).or_else(|| checker.field_defaults(ty))
    }

    /// The struct with each field at its default, as it is when a constructor starts.
    pub fn field_defaults(&mut self, ty: Ty) -> Option<Expr> {
        self.checker().field_defaults(ty)
    }

    /// What a variable starts as, if it has no initialiser.
    pub fn implicit_initial_value(&mut self, ty: Ty, span: Span) -> Option<Expr> {
        self.checker().implicit_initial_value(ty, span)
    }

    /// What a cast does between types that were generic when it was written.
    pub fn cast_of(&mut self, from: Ty, to: Ty, span: Span) -> Expr {
        self.checker().construct(to, vec![Expr::new(crate::ExprKind::Current, from, span)], span)
    }
}
