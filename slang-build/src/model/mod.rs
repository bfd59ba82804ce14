//! What the Rust is generated from, as typed data. Nothing here writes any Rust, or knows a GPU API's crate.
//!
//! Each shader is first read alone: [`resources`], [`vertex_inputs`] and [`pipelines`]. What the glue needs of that is
//! its [`Linkage`], which is cached. [`layouts`] then settles, over the whole build, what the shaders share.

mod artifact;
mod bindings;
mod data;
pub mod layouts;
mod linkage;
pub mod pipelines;
pub mod resources;
mod stages;
pub mod vertex_inputs;

pub use artifact::Artifact;
pub use bindings::{BindingUse, Count, Descriptor, Member, View, merge_aliases};
pub use data::{Contents, Use, holds, scalar_bytes, stored_vectors};
#[cfg(feature = "bevy")]
pub use linkage::BevyBlock;
pub use linkage::{
    Attribute, EntryPoint, Family, Format, Group, GroupKind, Interface, Linkage, Needs, Pushed, SpecializedValue,
    StageUse, VertexBuffer, VertexLayout,
};
pub use stages::Stages;
