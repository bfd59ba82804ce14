//! An extension of `StandardMaterial`: a box casts its shadow on snowy ground.

use bevy::pbr::ExtendedMaterial;
use bevy::prelude::*;

use crate::shaders::snow::Snow;

pub type Snowy = ExtendedMaterial<StandardMaterial, Snow>;

pub fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Snowy>>) {
    commands.run_system_cached(crate::daylight);
    let material = materials.add(ExtendedMaterial {
        base: StandardMaterial::from(Color::srgb(0.6, 0.2, 0.1)),
        extension: Snow { depth: 1.0, bumpiness: 0.2, ..default() },
    });
    commands.spawn((Mesh3d(meshes.add(Plane3d::default().mesh().size(6.0, 6.0))), MeshMaterial3d(material.clone())));
    commands.spawn((
        Mesh3d(meshes.add(Cuboid::from_length(0.8))),
        MeshMaterial3d(material),
        Transform::from_xyz(0.0, 0.4, 0.0),
    ));
}
