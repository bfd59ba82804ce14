//! The numbers of this crate's diagnostics.

/// The compiler broke one of its own rules.
pub const INTERNAL_ERROR: u32 = 99999;
/// The target cannot express something, or this compiler cannot yet.
pub const UNSUPPORTED: u32 = 55205;

pub const CANNOT_UNROLL: u32 = 40020;
pub const UNKNOWN_SYSTEM_VALUE: u32 = 49999;
pub const NOT_A_STAGE_INPUT: u32 = 39027;
pub const RECURSION: u32 = 55201;
pub const UNRESOLVED_RESOURCE: u32 = 56003;
pub const UNSET_RESOURCE: u32 = 41016;
pub const BAD_ASSEMBLY: u32 = 29100;
pub const DERIVATIVE_GROUP: u32 = 31210;
pub const BEYOND_PROFILE: u32 = 41013;
/// The code is valid, but does without something that the shader asked for.
pub const IGNORED_BY_TARGET: u32 = 55210;
/// The stage before may put a varying elsewhere.
pub const UNKNOWN_LOCATION: u32 = 55211;
