//! The numbers of the diagnostics in this crate: slangc's, where it has the same one.

pub const OVERLAPPING_BINDINGS: u32 = 39001;
pub const BLOCK_NEEDS_BINDING_ZERO: u32 = 39015;
pub const REGISTER_WITHOUT_BINDING: u32 = 39029;
pub const BAD_OFFSET: u32 = 39040;
pub const INTERNAL_ERROR: u32 = 99997;
