//! What the IR is: modules, types, constants and functions, with the ways to walk and print them.

mod annotations;
mod args;
mod constants;
mod cooperative;
mod function;
mod module;
mod ops;
#[cfg(feature = "inspect")]
mod print;
mod shorthand;
mod type_names;
mod types;
mod walk;

pub use annotations::*;
pub use args::Args;
pub use constants::*;
pub use cooperative::*;
pub use function::*;
pub use module::*;
pub use ops::*;
pub use shorthand::Shorthand;
pub use types::*;
pub use walk::*;
