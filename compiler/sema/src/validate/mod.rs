//! Rules that a well-typed program may still break. Nothing here changes what a program means.

mod capabilities;
mod conformance;
mod declarations;
mod derivative_flow;
mod differentiation;
mod dyn_interfaces;
mod entry_points;
mod flow;
mod generics;
mod mesh;
mod modifiers;

mod uses;
mod variables;

pub(crate) use capabilities::Known as KnownNeeds;
pub use entry_points::{EntryPoint, EntryRequest};
