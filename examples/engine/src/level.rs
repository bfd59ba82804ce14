//! What there is to draw, in the shaders' own types.

use std::f32::consts::TAU;

use camera_library::Camera;
use example_support::shapes::{self, CHECKER_SIZE, checker};
use glam::{Mat4, Vec3, vec3};

use crate::shaders::culling::DrawIndexed;
use crate::shaders::mesh::Variant;
use crate::shaders::world::{Corner, Instance};

pub const SIZE: [u32; 2] = [640, 384];
pub const SHADOW_SIZE: [u32; 2] = [1024, 1024];
/// Each level of the bloom is half as large as the one before.
pub const BLOOM_SIZES: [[u32; 2]; 4] = [[320, 192], [160, 96], [80, 48], [40, 24]];

pub fn camera() -> Camera {
    Camera::new(vec3(0.0, 3.2, 7.0), Mat4::perspective_rh(0.7, 640.0 / 384.0, 0.1, 50.0))
}

pub fn sun() -> Camera {
    Camera::new(vec3(-7.0, 9.0, 3.0), Mat4::orthographic_rh(-13.0, 13.0, -13.0, 13.0, 0.0, 30.0))
}

/// Each material's tint, and the size and the pixels of its picture.
pub fn materials() -> [(Vec3, [u32; 2], Vec<u8>); 4] {
    let tiles =
        (0..256).flat_map(|at| if (at + at / 16) % 2 == 0 { [150, 160, 170, 255] } else { [200, 205, 210, 255] });
    [
        (Vec3::ONE, [16, 16], tiles.collect()),
        (Vec3::ONE, CHECKER_SIZE, checker()),
        (vec3(0.1, 0.3, 0.9), [1, 2], vec![255, 255, 255, 255, 110, 255, 140, 255]),
        (vec3(1.0, 0.25, 0.5), [1, 1], vec![255; 4]),
    ]
}

/// Instances of one mesh with one finish.
pub struct Batch {
    pub finish: Variant,
    /// Where the mesh is among all, with no instances yet.
    pub draw: DrawIndexed,
    pub instances: Vec<Instance>,
}

/// The corners and the indices of all meshes, one mesh after another.
#[derive(Default)]
pub struct Level {
    pub corners: Vec<Corner>,
    pub indices: Vec<u16>,
    pub batches: Vec<Batch>,
}

impl Level {
    pub fn new() -> Result<Self, std::num::TryFromIntError> {
        let mut level = Self::default();
        let (cube, ball) = (level.add_mesh(shapes::indexed_cube())?, level.add_mesh(shapes::indexed_sphere())?);
        let floor = Instance { center: vec3(0.0, -0.1, 0.0), size: vec3(9.0, 0.1, 9.0), material: 0 };
        // Much of the outer ring is beside the camera or behind it.
        level.batches = vec![
            Batch { finish: Variant::Matte, draw: cube, instances: [vec![floor], ring(14, 6.5, 0.45, 2)].concat() },
            Batch { finish: Variant::Glossy, draw: ball, instances: ring(7, 2.6, 0.6, 1) },
            Batch { finish: Variant::Glowing, draw: ball, instances: ring(3, 0.7, 0.25, 3) },
        ];
        Ok(level)
    }

    fn add_mesh(&mut self, mesh: shapes::Mesh) -> Result<DrawIndexed, std::num::TryFromIntError> {
        let draw = DrawIndexed {
            index_count: mesh.indices.len().try_into()?,
            first_index: self.indices.len().try_into()?,
            base_vertex: self.corners.len().try_into()?,
            ..Default::default()
        };
        let corner = |(position, normal, uv): shapes::Corner| Corner {
            position: position.into(),
            normal: normal.into(),
            uv: uv.into(),
        };
        self.corners.extend(mesh.corners.into_iter().map(corner));
        self.indices.extend(mesh.indices);
        Ok(draw)
    }
}

fn ring(count: u8, radius: f32, size: f32, material: u32) -> Vec<Instance> {
    let instance = |index: u8| {
        let (sine, cosine) = (TAU * (f32::from(index) + 0.5) / f32::from(count)).sin_cos();
        Instance { center: vec3(radius * sine, size, radius * cosine), size: Vec3::splat(size), material }
    };
    (0..count).map(instance).collect()
}
