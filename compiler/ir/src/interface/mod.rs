//! What the host and the other stages see: the layout of memory, and an entry point's inputs and outputs.

mod flatten;
pub mod layout;
mod locations;
mod system_values;
mod varyings;

pub use flatten::{isolate_varyings, varyings};
pub use system_values::*;
pub use varyings::*;
