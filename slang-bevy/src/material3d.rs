//! `[Material]` and `[MaterialExtension]`.

use std::hash::Hash;

use bevy::pbr::{ExtendedMaterial, MaterialExtension, StandardMaterialFlags as Flags};
use bevy::prelude::*;
use bevy::reflect::{GetTypeRegistration, Typed};

use crate::generated::{Block, add_programs};

pub fn register<M>(app: &mut App)
where
    M: Block + Material<Data: Eq + Hash + Clone> + FromReflect + GetTypeRegistration,
{
    add_programs::<M>(app);
    crate::add_once(app, MaterialPlugin::<M>::default());
    app.register_asset_reflect::<M>();
}

pub fn register_extension<E>(app: &mut App)
where
    E: Block + MaterialExtension<Data: Eq + Hash + Copy> + FromReflect + GetTypeRegistration + Typed,
{
    add_programs::<E>(app);
    crate::add_once(app, MaterialPlugin::<ExtendedMaterial<StandardMaterial, E>>::default());
    app.register_asset_reflect::<ExtendedMaterial<StandardMaterial, E>>();
}

pub fn alpha(mode: AlphaMode) -> (u32, f32) {
    let (flags, cutoff) = match mode {
        AlphaMode::Opaque => (Flags::ALPHA_MODE_OPAQUE, 0.0),
        AlphaMode::Mask(cutoff) => (Flags::ALPHA_MODE_MASK, cutoff),
        AlphaMode::Blend => (Flags::ALPHA_MODE_BLEND, 0.0),
        AlphaMode::Premultiplied => (Flags::ALPHA_MODE_PREMULTIPLIED, 0.0),
        AlphaMode::Add => (Flags::ALPHA_MODE_ADD, 0.0),
        AlphaMode::Multiply => (Flags::ALPHA_MODE_MULTIPLY, 0.0),
        // Without multisampling Bevy treats it as a mask.
        AlphaMode::AlphaToCoverage => (Flags::ALPHA_MODE_ALPHA_TO_COVERAGE, 0.5),
    };
    (flags.bits() / Flags::ALPHA_MODE_MASK.bits(), cutoff)
}

/// The functions that `Material` and `MaterialExtension` have in common.
#[doc(hidden)]
#[macro_export]
macro_rules! __stages3d {
    ($pipeline:ty, $key:ty) => {
        fn vertex_shader() -> bevy::shader::ShaderRef {
            glue::vertex_shader::<Self>()
        }

        fn prepass_vertex_shader() -> bevy::shader::ShaderRef {
            glue::vertex_shader::<Self>()
        }

        fn deferred_vertex_shader() -> bevy::shader::ShaderRef {
            glue::vertex_shader::<Self>()
        }

        fn fragment_shader() -> bevy::shader::ShaderRef {
            glue::fragment_shader::<Self>()
        }

        fn specialize(
            _: &$pipeline,
            descriptor: &mut bevy::render::render_resource::RenderPipelineDescriptor,
            mesh: &bevy::mesh::MeshVertexBufferLayoutRef,
            key: $key,
        ) -> Result<(), bevy::render::render_resource::SpecializedMeshPipelineError> {
            glue::specialize::<Self>(descriptor, mesh, key.bind_group_data)
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __material {
    ($ty:ty, $alpha_mode:ident $cull_mode:ident $depth_bias:ident) => {
        $crate::__bind_group!($ty);

        impl bevy::pbr::Material for $ty {
            $crate::__stages3d!(bevy::pbr::MaterialPipeline, bevy::pbr::MaterialPipelineKey<Self>);

            fn alpha_mode(&self) -> bevy::material::AlphaMode {
                self.$alpha_mode
            }

            fn depth_bias(&self) -> f32 {
                self.$depth_bias
            }
        }

        impl glue::Settings for $ty {
            fn alpha(&self) -> Option<(u32, f32)> {
                Some(glue::material3d::alpha(self.$alpha_mode))
            }

            fn raster(&self) -> Option<glue::Raster> {
                Some(glue::Raster { cull_mode: self.$cull_mode, depth_bias: self.$depth_bias as i32 })
            }
        }

        impl glue::Register for $ty {
            fn register(app: &mut bevy::app::App) {
                glue::material3d::register::<Self>(app);
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __extension {
    ($ty:ty,) => {
        $crate::__bind_group!($ty);

        impl bevy::pbr::MaterialExtension for $ty {
            $crate::__stages3d!(bevy::pbr::MaterialExtensionPipeline, bevy::pbr::MaterialExtensionKey<Self>);
        }

        impl glue::Settings for $ty {}

        impl glue::Register for $ty {
            fn register(app: &mut bevy::app::App) {
                glue::material3d::register_extension::<Self>(app);
            }
        }
    };
}
