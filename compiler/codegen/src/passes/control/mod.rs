//! Passes over control flow.

pub mod exits;
pub mod nesting;
