//! The numbers of this crate's diagnostics.

/// The compiler broke one of its own rules.
pub const INTERNAL_ERROR: u32 = 99999;
