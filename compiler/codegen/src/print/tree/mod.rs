//! The code as a tree. Its leaves are names, types and whole declarations, which are written but never read again.

mod expr;
mod render;
mod statement;

pub use expr::{Expr, Operator, Precedence, TemplatePart, string_literal};
pub use render::Renderer;
pub use statement::{Arm, Block, Case, Declaration, Located, Statement, always_returns};
