//! The printer that the text targets share. It knows none of them: what differs is asked of a [`dialect::Dialect`].
//!
//! It turns the IR into a small [`tree`] of statements and expressions, and renders that once, at the end.

mod branches;
mod constants;
pub mod dialect;
mod expressions;
pub mod functions;
pub mod globals;
pub mod interface;
pub mod intrinsics;
mod loops;
pub mod names;
pub mod operators;
pub mod printer;
mod queries;
pub mod schedule;
mod structs;
pub mod textures;
pub mod tree;

pub use constants::{DerivedConstant, Literal};
pub use dialect::{Dialect, Syntax};
pub use printer::{Printer, Subject};
pub use tree::{Expr, Operator, Statement};
