//! What the Rust is generated from, as typed data. Nothing here writes any Rust.

mod artifact;
mod data;
pub mod resources;
mod uses;
pub mod vertex_inputs;

pub use artifact::Artifact;
pub use data::{Data, Use};
pub use uses::{BindingUse, Stages};
