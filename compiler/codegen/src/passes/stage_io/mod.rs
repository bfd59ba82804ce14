//! Passes over entry points, and over what goes into and out of a stage.

pub mod compute_outputs;
pub mod entry_points;
pub mod inline_stage_operations;
pub mod input_references;
pub mod ray_data;
pub mod split_varyings;
pub mod task_payload;
pub mod workgroup_size;
