//! A 2D material that is blended with what is behind it.

use bevy::prelude::*;
use bevy::sprite_render::AlphaMode2d;

use crate::shaders::ring::Ring;

pub fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Ring>>) {
    commands.spawn((Camera2d, Camera { clear_color: Color::linear_rgb(0.0, 0.0, 1.0).into(), ..default() }));
    let ring = Ring { color: Color::linear_rgba(1.0, 0.0, 0.0, 0.5), alpha_mode: AlphaMode2d::Blend, ..default() };
    commands.spawn((Mesh2d(meshes.add(Rectangle::from_length(100.0))), MeshMaterial2d(materials.add(ring))));
}
