//! The Rust types of a shader's data, which name no GPU API.

pub mod constants;
pub mod enums;
pub mod mirrors;
pub mod plain;
pub mod specialization;
pub mod vertices;
