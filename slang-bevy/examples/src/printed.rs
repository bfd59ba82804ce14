//! One generic material, with two implementations of its interface and both values of its constant.

use bevy::prelude::*;

pub use generic::printed::{Printed, Variant, plugin};

mod generic {
    include!(concat!(env!("OUT_DIR"), "/generic.rs"));
}

pub fn spawn(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<Printed>>) {
    commands.spawn(crate::camera(Vec3::Z * 3.0));
    let square = meshes.add(Rectangle::from_length(1.0));
    for (variant, x) in [(Variant::Checks, -0.6), (Variant::Dots, 0.6)] {
        for (negative, y) in [(false, 0.6), (true, -0.6)] {
            let material = materials.add(Printed { variant, negative, ..default() });
            commands.spawn((Mesh3d(square.clone()), MeshMaterial3d(material), Transform::from_xyz(x, y, 0.0)));
        }
    }
}
