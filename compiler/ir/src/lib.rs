//! The intermediate representation and its layout rules. Part of `slang-compiler`, with no stable API.
//!
//! The IR is concrete (no generics, interfaces, tuples or lambdas) and structured (no control-flow graph, no phis).
//! Values are immutable and lexically scoped; all mutation goes through pointers.

pub mod analysis;
mod build;
mod interface;
mod intrinsic;
mod model;
#[cfg(feature = "inspect")]
mod validate;

pub use build::*;
pub use interface::*;
pub use intrinsic::*;
pub use model::*;
pub use slang_base::{Scalar, Stage, Target};
#[cfg(feature = "inspect")]
pub use validate::validate;
