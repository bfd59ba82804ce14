//! Passes over control flow.

pub mod exits;
