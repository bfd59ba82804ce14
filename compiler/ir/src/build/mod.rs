//! How IR is made and changed. Constants are folded as instructions are added.

mod builder;
mod composites;
mod evaluate;
pub(crate) mod fold;
mod rewrite;
mod shortcuts;

pub use builder::*;
pub use evaluate::evaluate_call;
pub use fold::float_bits;
pub use rewrite::Edit;
