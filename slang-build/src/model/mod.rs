//! What the Rust is generated from, as typed data. Nothing here writes any Rust, or knows a GPU API's crate.
//!
//! Each shader is first read alone: [`resources`], [`vertex_inputs`] and [`pipelines`]. What the glue needs of that is
//! its [`Linkage`], which is cached. [`layouts`] then settles, over several shaders, what the shaders share.

mod artifact;
mod bindings;
mod data;
#[cfg(any(feature = "ash", feature = "wgpu"))]
mod interface;
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub mod layouts;
mod linkage;
#[cfg(any(feature = "ash", feature = "hlsl", feature = "wgpu"))]
pub mod pipelines;
pub mod resources;
mod stages;
pub mod vertex_inputs;

pub use artifact::Artifact;
pub use bindings::{BindingUse, Count, Descriptor, Member, View, merge_aliases};
pub use data::{Contents, Use, holds, scalar_bytes, stored_vectors};
#[cfg(any(feature = "ash", feature = "wgpu"))]
pub use interface::{Group, GroupKind, Interface, Needs, Pushed, SpecializedValue, StageUse};
#[cfg(feature = "bevy")]
pub use linkage::BevyBlock;
pub use linkage::{Attribute, EntryPoint, Family, Format, Linkage, VertexBuffer, VertexLayout};
pub use stages::Stages;
