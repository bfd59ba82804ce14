//! The intermediate representation and its layout rules. Part of `slang-compiler`, with no stable API.
//!
//! The IR is concrete (no generics, interfaces, tuples or lambdas) and structured (no control-flow graph, no phis).
//! Values are immutable and lexically scoped; all mutation goes through pointers.

pub mod analysis;
mod annotations;
mod builder;
mod composites;
mod constants;
mod evaluate;
mod flatten;
mod fold;
mod function;
mod intrinsic;
pub mod layout;
mod locations;
mod module;
mod ops;
mod print;
mod rewrite;
mod shortcuts;
mod system_values;
mod types;
mod validate;
mod varyings;
mod walk;

pub use annotations::*;
pub use builder::*;
pub use constants::*;
pub use evaluate::evaluate_call;
pub use flatten::{isolate_varyings, varyings};
pub use fold::float_bits;
pub use function::*;
pub use intrinsic::*;
pub use module::*;
pub use ops::*;
pub use rewrite::Edit;
pub use slang_base::{Scalar, Stage, Target};
pub use system_values::*;
pub use types::*;
pub use validate::{Shorthand, validate};
pub use varyings::*;
pub use walk::*;
