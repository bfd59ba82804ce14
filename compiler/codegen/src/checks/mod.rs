//! Passes that change nothing, and refuse what no target can take.

pub mod bindings;
pub mod cooperative;
pub mod group_size;
mod locations;
pub mod mesh_counts;
pub mod recursion;
pub mod varyings;
