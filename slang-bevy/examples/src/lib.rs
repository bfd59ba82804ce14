//! A scene for each kind of shader. `cargo run --features window -- snow` shows one, and follows edits to its shader.

pub mod particles;
pub mod printed;
pub mod ring;
pub mod snow;
pub mod stripes;
pub mod vignette;

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

/// Runs the scene with this name.
pub fn show(name: &str) -> AppExit {
    let mut app = App::new();
    app.add_plugins((DefaultPlugins, shaders::plugin));
    match name {
        "particles" => app.add_systems(Startup, particles::spawn).add_systems(Update, particles::step),
        "printed" => app.add_plugins(printed::plugin).add_systems(Startup, printed::spawn),
        "ring" => app.add_systems(Startup, ring::spawn),
        "snow" => app.add_systems(Startup, snow::spawn),
        "stripes" => app.add_systems(Startup, (stripes::spawn, daylight)),
        "vignette" => app.add_systems(Startup, vignette::spawn),
        _ => {
            error!("name a scene: particles, printed, ring, snow, stripes or vignette");
            return AppExit::error();
        }
    };
    app.run()
}

/// A camera that looks at the origin from `eye`.
pub fn camera(eye: Vec3) -> impl Bundle {
    // Bevy's default tone mapping needs a table, which needs features that take long to build.
    let tonemapping = (Tonemapping::None, DebandDither::Disabled);
    (Camera3d::default(), tonemapping, Transform::from_translation(eye).looking_at(Vec3::ZERO, Vec3::Y))
}

/// A camera in front of the origin and above it, and a sun to its right.
pub fn daylight(mut commands: Commands) {
    commands.spawn(camera(Vec3::new(0.0, 2.0, 3.0)));
    commands.spawn((
        DirectionalLight { illuminance: 2000.0, shadow_maps_enabled: true, ..default() },
        bevy::light::CascadeShadowConfigBuilder { num_cascades: 1, maximum_distance: 10.0, ..default() }.build(),
        Transform::from_xyz(1.0, 1.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}
