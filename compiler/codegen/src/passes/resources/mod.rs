//! Passes that bring resources to the form in which a target binds and uses them.

pub mod counters_and_samplers;
pub mod heaps;
pub mod interlock;
pub mod non_uniform;
pub mod ray_objects;
pub mod resource_arrays;
pub mod specialize;
pub mod split_resources;
pub mod texture_operands;
pub mod uniforms;
