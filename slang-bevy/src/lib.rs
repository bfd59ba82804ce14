//! Bevy materials and compute shaders, written in [Slang](https://shader-slang.org).
//!
//! `slang_build::Build::bevy` generates a struct and a plugin from each shader, and this crate is what they run on. An
//! app names it only for a [`Buffer`], a [`Kernel`], the order of [`PostProcess`]es, or a shader that is loaded as an
//! asset.

mod bind_group;
mod buffer;
mod compute;
mod fullscreen;
#[doc(hidden)]
pub mod generated;
#[cfg(feature = "loader")]
mod loader;
#[cfg(feature = "2d")]
mod material2d;
#[cfg(feature = "3d")]
mod material3d;
#[cfg(any(feature = "2d", feature = "3d"))]
mod pipeline;
mod shaders;

use bevy::prelude::*;

pub use buffer::{Buffer, Element};
pub use compute::{Dispatch, Kernel};
pub use fullscreen::PostProcess;

/// Adds what every Slang shader needs and, with the feature `loader`, lets the asset server load `.slang` files.
///
/// A generated `plugin` adds it. It goes after `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct SlangPlugin;

impl Plugin for SlangPlugin {
    fn build(&self, app: &mut App) {
        let has_shaders = app.world().contains_resource::<Assets<Shader>>();
        assert!(has_shaders, "add the plugins of Slang shaders after `DefaultPlugins`");
        // A generated plugin may have come first.
        if !app.world().contains_resource::<shaders::Modules>() {
            shaders::add_modules(app);
            bind_group::add_samplers(app);
            compute::add_queue(app);
            #[cfg(feature = "loader")]
            loader::add_loaders(app);
        }
    }
}

#[cfg(any(feature = "2d", feature = "3d"))]
fn add_once<P: Plugin>(app: &mut App, plugin: P) {
    if !app.is_plugin_added::<P>() {
        app.add_plugins(plugin);
    }
}
