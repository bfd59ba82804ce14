//! Random well-typed programs, and what they compute, worked out here without the compiler.
//!
//! A program keeps to what Slang defines. Where a draft strays, by aliasing an `inout` argument or by rounding a
//! float, the evaluator names the statement, and that statement is taken out.

mod evaluate;
mod generate;
mod operations;
mod print;
mod reduce;
mod shader;
mod tree;
mod values;

pub use generate::generate;
pub use reduce::reduce;
pub use shader::shader;
pub use tree::{Program, StmtKind};
