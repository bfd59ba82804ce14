//! `[FullscreenMaterial]`.

use std::any::TypeId;

use bevy::core_pipeline::fullscreen_material::{
    FullscreenMaterial, FullscreenMaterialPlugin, fullscreen_material_system,
};
use bevy::core_pipeline::tonemapping::tonemapping;
use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::reflect::GetTypeRegistration;
use bevy::render::RenderApp;

use crate::generated::{Block, add_programs};

/// The system that draws a `[FullscreenMaterial]`, in the render app's `Core3d` and `Core2d`. It is for ordering several.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PostProcess(TypeId);

impl PostProcess {
    /// That of the material `M`.
    pub fn of<M: FullscreenMaterial>() -> Self {
        Self(TypeId::of::<M>())
    }
}

pub fn register<M: Block + FullscreenMaterial + GetTypeRegistration>(app: &mut App) {
    add_programs::<M>(app);
    if app.is_plugin_added::<FullscreenMaterialPlugin<M>>() {
        return;
    }
    app.add_plugins(FullscreenMaterialPlugin::<M>::default()).register_type::<M>();
    // Bevy's plugin serves one kind of camera.
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let system = fullscreen_material_system::<M>.in_set(PostProcess::of::<M>());
        render_app.add_systems(Core2d, system.in_set(Core2dSystems::PostProcess).before(tonemapping));
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __fullscreen {
    ($ty:ty,) => {
        use bevy::ecs::schedule::{IntoScheduleConfigs as _, ScheduleConfigs};
        use bevy::render::render_resource::encase;

        impl bevy::core_pipeline::fullscreen_material::FullscreenMaterial for $ty {
            fn fragment_shader() -> bevy::shader::ShaderRef {
                glue::handle::<Self>(0).into()
            }

            fn schedule_configs(
                system: ScheduleConfigs<bevy::ecs::system::BoxedSystem>,
            ) -> ScheduleConfigs<bevy::ecs::system::BoxedSystem> {
                system
                    .in_set($crate::PostProcess::of::<Self>())
                    .in_set(bevy::core_pipeline::Core3dSystems::PostProcess)
                    .before(bevy::core_pipeline::tonemapping::tonemapping)
            }
        }

        impl bevy::render::sync_component::SyncComponent<bevy::render::RenderApp> for $ty {
            type Target = Self;
        }

        impl bevy::render::extract_component::ExtractComponent<bevy::render::RenderApp> for $ty {
            type QueryData = &'static Self;
            type QueryFilter = ();
            type Out = Self;

            fn extract_component(item: &Self) -> Option<Self> {
                Some(*item)
            }
        }

        // The derive would work out a layout of its own, and has none for a `Color`, a `bool` or an enum.
        impl encase::ShaderType for $ty {
            type ExtraMetadata = ();
            const METADATA: encase::private::Metadata<()> =
                encase::private::Metadata::from_alignment_and_size(16, <Self as glue::Block>::LAYOUT.size as u64);
        }

        impl encase::internal::WriteInto for $ty {
            fn write_into<B: encase::internal::BufferMut>(&self, writer: &mut encase::internal::Writer<B>) {
                let mut bytes = ::std::vec![0; <Self as glue::Block>::LAYOUT.size];
                glue::Block::write(self, &mut bytes);
                writer.write_slice(&bytes);
            }
        }

        impl glue::Register for $ty {
            fn register(app: &mut bevy::app::App) {
                glue::fullscreen::register::<Self>(app);
            }
        }
    };
}
