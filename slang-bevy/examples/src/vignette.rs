//! A post-process, which is a component of its camera.

use bevy::prelude::*;

use crate::shaders::vignette::Vignette;

pub fn spawn(mut commands: Commands) {
    let sky = Camera { clear_color: Color::linear_rgb(0.0, 0.5, 1.0).into(), ..default() };
    commands.spawn((crate::camera(Vec3::Z), sky, Vignette { color: Color::linear_rgb(1.0, 0.0, 0.0), ..default() }));
}
