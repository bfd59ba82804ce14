//! What is in the scene, in the shaders' own types.

use glam::{Mat4, Vec3, vec3};

use crate::shaders::camera::Camera;
use crate::shaders::materials::{Metal, Painted};
use crate::shaders::mesh::{Ball, Corner};

pub const SIZE: [u32; 2] = [640, 320];
pub const PAINT: Painted = Painted { sun: vec3(0.48, 0.64, 0.6) };
pub const GOLD: Metal = Metal { tint: vec3(1.0, 0.77, 0.34) };
/// The first two are painted, and the last is gold.
pub const BALLS: [Ball; 3] = [
    Ball { center: vec3(-2.0, 0.0, 0.0), radius: 0.7 },
    Ball { center: vec3(2.0, 0.0, 0.0), radius: 0.7 },
    Ball { center: Vec3::ZERO, radius: 1.0 },
];

pub fn camera() -> Camera {
    let eye = vec3(0.0, 0.8, 5.0);
    let view_projection = Mat4::perspective_rh(0.65, 2.0, 0.1, 20.0) * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y);
    Camera { view_projection, inverse_view_projection: view_projection.inverse(), eye }
}

pub fn corners() -> impl Iterator<Item = Corner> {
    example_support::shapes::sphere()
        .into_iter()
        .map(|(position, uv)| Corner { position: position.into(), uv: uv.into() })
}
