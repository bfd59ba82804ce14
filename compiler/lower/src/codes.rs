//! The numbers of the diagnostics that need concrete types: slangc's, where it has the same one.

pub const TYPE_MISMATCH: u32 = 30019;
pub const INVALID_SIZEOF: u32 = 30099;
pub const UNBOUNDED_LOOP: u32 = 30510;
pub const INVALID_ADDRESS: u32 = 31160;
pub const SPECIALIZED_WITH_INTERFACE: u32 = 33180;
pub const UNAVAILABLE: u32 = 36107;
pub const DOES_NOT_CONFORM: u32 = 38029;
pub const NON_INTEGER_SPECIALIZATION: u32 = 38041;
pub const INVALID_SHAPE: u32 = 38206;
pub const UNBOUND_GLOBAL_GENERIC: u32 = 38207;
pub const LIMIT_EXCEEDED: u32 = 39997;
pub const NOT_CONSTANT: u32 = 40012;
pub const UNSUPPORTED_PLACE: u32 = 40017;
pub const RECURSIVE_TYPE: u32 = 41001;
pub const RECURSIVE_EXISTENTIAL: u32 = 41003;
pub const NO_TARGET_CASE: u32 = 41011;
pub const CANNOT_PACK: u32 = 41014;
pub const DOES_NOT_FIT: u32 = 41019;
pub const NOT_DIFFERENTIABLE: u32 = 41020;
pub const BIT_CAST_SIZE: u32 = 41202;
pub const STATIC_ASSERTION: u32 = 41400;
pub const UNRESOLVED_SYMBOL: u32 = 45001;
pub const NO_CONFORMANCES: u32 = 50100;
pub const REF_IN_DISPATCH: u32 = 52010;
pub const RECURSION: u32 = 55201;
pub const NOT_SUPPORTED: u32 = 99997;
