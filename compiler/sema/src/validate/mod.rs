//! Rules that a well-typed program may still break. Nothing here changes what a program means.

mod attributes;
mod capabilities;
mod conformance;
mod declarations;
mod differentiation;
mod entry_points;
mod flow;
mod generics;
mod mesh;
mod uses;
mod variables;

pub use entry_points::{EntryPoint, EntryRequest};
