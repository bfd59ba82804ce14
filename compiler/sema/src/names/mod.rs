//! Modules, the declarations in them, and how a name finds one.

mod damage;
mod declare;
pub(crate) mod foreign;
pub(crate) mod library;
mod loader;
mod lookup;
mod members;
mod modules;

pub(crate) use lookup::{Candidate, Scopes};
pub(crate) use modules::Module;
pub use modules::ModuleId;
