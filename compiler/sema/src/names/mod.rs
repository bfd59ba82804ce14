//! Modules, the declarations in them, and how a name finds one.

mod damage;
mod declare;
mod extensions;
pub(crate) mod foreign;
pub(crate) mod library;
mod library_key;
mod loader;
mod lookup;
mod members;
mod module_set;
mod modules;
mod unload;
mod usings;

pub(crate) use lookup::{Candidate, Scopes, drop_repeats};
pub(crate) use modules::Module;
pub use modules::ModuleId;
