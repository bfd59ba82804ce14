//! Handles, names, sources and diagnostics. Part of slang-compiler, with no stable API.

mod arena;
mod diagnostic;
pub mod limits;
mod render;
mod scalar;
mod source;
mod spelling;
mod symbol;
mod target;

pub use arena::{Arena, Handle, Handles};
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use scalar::Scalar;
pub use source::{FileId, Location, SourceMap, Span, decode_source};
pub use spelling::closest_name;
pub use symbol::Symbol;
pub use target::{Stage, Target};

/// A hash map whose order of iteration is the same on every run.
pub type Map<K, V> = rustc_hash::FxHashMap<K, V>;
/// A hash set whose order of iteration is the same on every run.
pub type Set<T> = rustc_hash::FxHashSet<T>;
