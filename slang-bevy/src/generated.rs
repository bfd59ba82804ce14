//! What generated code names. It may change in any release, along with the generator.

use std::hash::Hash;

use bevy::mesh::MeshVertexAttribute;
use bevy::prelude::*;
use bevy::render::render_resource::BindingType;
use bevy::render::storage::ShaderBuffer;

pub use crate::bind_group::{BindGroupAssets, Key, Raster, Settings, build_bind_group, layout_entries};
pub use crate::compute::Side;
#[cfg(feature = "loader")]
pub use crate::loader::Source;
#[cfg(any(feature = "2d", feature = "3d"))]
pub use crate::pipeline::{fragment_shader, specialize, vertex_shader};
pub use crate::shaders::{add_programs, handle};
pub use bevy;
#[cfg(feature = "loader")]
pub use slang_compiler;

pub mod fullscreen {
    pub use crate::fullscreen::register;
}
#[cfg(feature = "2d")]
pub mod material2d {
    pub use crate::material2d::{alpha, register};
}
#[cfg(feature = "3d")]
pub mod material3d {
    pub use crate::material3d::{alpha, register, register_extension};
}

/// The struct of a shader's `ParameterBlock`.
pub trait Block: Clone + Send + Sync + 'static {
    /// The bits of an `f64` for each specialization constant.
    type Constants: AsRef<[u64]> + Copy + Eq + Hash + Send + Sync;

    const LAYOUT: Layout;
    /// One for each variant.
    const PROGRAMS: &'static [Program];

    /// Writes its plain data to [`Layout::size`] bytes.
    fn write(&self, bytes: &mut [u8]);
    /// One for each of [`Layout::members`].
    fn resources(&self) -> Vec<Resource<'_>>;
    fn constants(&self) -> Self::Constants;
    /// Its place among the programs.
    fn program(&self) -> usize;
}

pub trait Register {
    fn register(app: &mut App);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Material,
    MaterialExtension,
    Material2d,
    FullscreenMaterial,
    Compute,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub role: Role,
    pub size: usize,
    pub members: &'static [Member],
    /// The id of each specialization constant.
    pub constants: &'static [&'static str],
    /// Those that Bevy does not know, each with its location.
    pub attributes: &'static [(u32, MeshVertexAttribute)],
    pub has_vertex_shader: bool,
    pub has_fragment_shader: bool,
}

pub struct Member {
    pub name: &'static str,
    pub binding: u32,
    pub ty: BindingType,
}

pub enum Resource<'a> {
    /// The block's plain data.
    Data,
    /// A texture, or the sampler of a combined one.
    Image(&'a Handle<Image>),
    Sampler(&'a bevy::image::ImageSampler),
    /// With the bytes of one element.
    Buffer(&'a Handle<ShaderBuffer>, u64),
}

pub struct Program {
    pub wesl: &'static str,
    /// The assets that it imports.
    pub wesl_files: &'static [&'static str],
    /// `None` for a shader that has no file.
    #[cfg(feature = "loader")]
    pub source: Option<fn() -> Source>,
    #[cfg(not(feature = "loader"))]
    pub source: (),
}

pub fn color_to_vec3(color: Color) -> Vec3 {
    color.to_linear().to_vec3()
}

pub fn color_to_vec4(color: Color) -> Vec4 {
    color.to_linear().to_vec4()
}

pub fn color_from_vec3(channels: Vec3) -> Color {
    LinearRgba::from_vec3(channels).into()
}

pub fn color_from_vec4(channels: Vec4) -> Color {
    LinearRgba::from_vec4(channels).into()
}

#[cfg(feature = "loader")]
#[doc(hidden)]
#[macro_export]
macro_rules! __source {
    () => { None };
    ($($body:tt)+) => { Some(|| { $($body)+ }) };
}

/// Without the loader, nothing of the shader's files is in the program.
#[cfg(not(feature = "loader"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __source {
    ($($body:tt)*) => {
        ()
    };
}

/// Implements Bevy's traits for a [`Block`]. After the role come the names of the fields that hold its settings.
#[doc(hidden)]
#[macro_export]
macro_rules! __block {
    ($ty:ty: $role:ident $($setting:ident)*) => {
        const _: () = {
            use $crate::generated::{self as glue, bevy};
            $crate::__block!(@$role $ty, $($setting)*);
        };
    };
    (@Material $($rest:tt)*) => { $crate::__material!($($rest)*); };
    (@MaterialExtension $($rest:tt)*) => { $crate::__extension!($($rest)*); };
    (@Material2d $($rest:tt)*) => { $crate::__material2d!($($rest)*); };
    (@FullscreenMaterial $($rest:tt)*) => { $crate::__fullscreen!($($rest)*); };
    (@Compute $ty:ty,) => {
        $crate::__bind_group!($ty);

        impl glue::Settings for $ty {}

        impl glue::Register for $ty {
            fn register(app: &mut bevy::app::App) {
                glue::add_programs::<Self>(app);
            }
        }
    };
}

#[cfg(not(feature = "3d"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __material {
    ($($rest:tt)*) => {
        compile_error!("a `[Material]` needs the feature `3d` of slang-bevy");
    };
}

#[cfg(not(feature = "3d"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __extension {
    ($($rest:tt)*) => {
        compile_error!("a `[MaterialExtension]` needs the feature `3d` of slang-bevy");
    };
}

#[cfg(not(feature = "2d"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __material2d {
    ($($rest:tt)*) => {
        compile_error!("a `[Material2d]` needs the feature `2d` of slang-bevy");
    };
}
