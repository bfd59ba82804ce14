//! Handles, names, sources and diagnostics. Part of slang-compiler, with no stable API.

mod arena;
pub mod codes;
mod diagnostic;
mod direction;
mod hash;
mod hint;
mod image_format;
mod keywords;
pub mod limits;
pub mod lists;
mod map;
mod render;
mod resources;
mod scalar;
mod sort;
mod source;
mod spelling;
mod symbol;
mod target;
mod trail;

pub use arena::{Arena, Handle, Handles};
pub use codes::Code;
pub use diagnostic::{Damage, Diagnostic, Diagnostics, Severity};
pub use direction::Direction;
pub use hint::Hint;
pub use image_format::{Encoding, ImageFormat};
pub use keywords::{DeclaredFormat, Domain, InputPrimitive, OutputTopology, Partitioning};
pub use map::{Entry, Map, Set};
pub use resources::{Access, BufferKind, MeshOutputKind, Topology};
pub use scalar::{NarrowFloat, Scalar};
pub use sort::{sort, sort_by, sort_by_key};
pub use source::{FileId, Location, SourceMap, Span, decode_source};
pub use spelling::closest_name;
pub use symbol::{Symbol, Symbols};
pub use target::{Stage, Target};
pub use trail::{MacroDefinition, MacroUse, Trail};
