//! The guide's first material.

use bevy::prelude::*;

use crate::shaders;

pub fn spawn(mut commands: Commands, assets: Res<AssetServer>) {
    let stripes = assets.add(shaders::stripes::Stripes { color: Color::srgb(1.0, 0.0, 0.0), ..default() });
    commands.spawn((Mesh3d(assets.add(Sphere::new(1.0).mesh().uv(32, 16))), MeshMaterial3d(stripes)));
}
