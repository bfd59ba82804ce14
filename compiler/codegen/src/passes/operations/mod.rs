//! Passes that write one operation in terms of others.

pub mod basic_operations;
pub mod idioms;
pub mod vector_parts;
