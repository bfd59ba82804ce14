//! What is true of declarations and types, each worked out on demand and remembered.

mod conformance;
mod constants;
mod constraints;
mod custom_derivatives;
mod declared;
mod differential;
mod fields;
mod inference;
mod matrix_order;
mod signature;
mod witness;

pub(crate) use conformance::Conformances;
pub(crate) use custom_derivatives::ASSOCIATIONS;
pub(crate) use declared::base_syntax;
pub use fields::Field;
pub(crate) use inference::InferenceFailure;
pub(crate) use signature::is_mesh_array;
pub use witness::Witness;
