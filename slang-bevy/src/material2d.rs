//! `[Material2d]`.

use std::hash::Hash;

use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

use crate::generated::{Block, add_programs};

pub fn register<M>(app: &mut App)
where
    M: Block + Material2d<Data: Eq + Hash + Clone> + FromReflect + GetTypeRegistration,
{
    add_programs::<M>(app);
    crate::add_once(app, Material2dPlugin::<M>::default());
    app.register_asset_reflect::<M>();
}

/// The numbers are those of the same modes in 3D.
pub fn alpha(mode: AlphaMode2d) -> (u32, f32) {
    match mode {
        AlphaMode2d::Opaque => (0, 0.0),
        AlphaMode2d::Mask(cutoff) => (1, cutoff),
        AlphaMode2d::Blend => (2, 0.0),
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __material2d {
    ($ty:ty, $alpha_mode:ident) => {
        $crate::__bind_group!($ty);

        impl bevy::sprite_render::Material2d for $ty {
            fn vertex_shader() -> bevy::shader::ShaderRef {
                glue::vertex_shader::<Self>()
            }

            fn fragment_shader() -> bevy::shader::ShaderRef {
                glue::fragment_shader::<Self>()
            }

            fn alpha_mode(&self) -> bevy::sprite_render::AlphaMode2d {
                self.$alpha_mode
            }

            fn specialize(
                _: &bevy::sprite_render::Material2dPipeline,
                descriptor: &mut bevy::render::render_resource::RenderPipelineDescriptor,
                mesh: &bevy::mesh::MeshVertexBufferLayoutRef,
                key: bevy::sprite_render::Material2dKey<Self>,
            ) -> Result<(), bevy::render::render_resource::SpecializedMeshPipelineError> {
                glue::specialize::<Self>(descriptor, mesh, key.bind_group_data)
            }
        }

        impl glue::Settings for $ty {
            fn alpha(&self) -> Option<(u32, f32)> {
                Some(glue::material2d::alpha(self.$alpha_mode))
            }
        }

        impl glue::Register for $ty {
            fn register(app: &mut bevy::app::App) {
                glue::material2d::register::<Self>(app);
            }
        }
    };
}
