//! Something to draw.

use std::f32::consts::{PI, TAU};

/// The triangles of a sphere of radius 1: for each corner, its position (which is also its normal) and texture coordinate.
pub fn sphere() -> Vec<([f32; 3], [f32; 2])> {
    const STEPS: u16 = 32;
    let corner = |column: u16, row: u16| {
        let (u, v) = (f32::from(column) / f32::from(STEPS), f32::from(row) / f32::from(STEPS));
        let ((sin_around, cos_around), (sin_down, cos_down)) = ((u * TAU).sin_cos(), (v * PI).sin_cos());
        ([sin_down * cos_around, cos_down, sin_down * sin_around], [u, v])
    };
    let cells = (0..STEPS).flat_map(|row| (0..STEPS).map(move |column| (column, row)));
    cells
        .flat_map(|(x, y)| [(0, 0), (1, 0), (0, 1), (0, 1), (1, 0), (1, 1)].map(|(dx, dy)| corner(x + dx, y + dy)))
        .collect()
}

pub const CHECKER_SIZE: [u32; 2] = [16, 8];

/// 8-bit RGBA pixels, orange and white by turns.
pub fn checker() -> Vec<u8> {
    let color = |x: u32, y: u32| if (x + y).is_multiple_of(2) { [240, 120, 30, 255] } else { [245, 245, 245, 255] };
    (0..CHECKER_SIZE[1]).flat_map(|y| (0..CHECKER_SIZE[0]).flat_map(move |x| color(x, y))).collect()
}

/// A position, a normal and a texture coordinate.
pub type Corner = ([f32; 3], [f32; 3], [f32; 2]);

/// Triangles, by the indices of their corners.
#[derive(Default)]
pub struct Mesh {
    pub corners: Vec<Corner>,
    pub indices: Vec<u16>,
}

impl Mesh {
    /// Adds a square of `steps` cells each way, which `corner` bends by its texture coordinates.
    fn add_grid(&mut self, steps: u16, corner: impl Fn([f32; 2]) -> Corner) {
        let (first, side) = (self.corners.len() as u16, steps + 1);
        self.corners.extend(
            (0..side * side).map(|at| corner([at % side, at / side].map(|it| f32::from(it) / f32::from(steps)))),
        );
        for cell in (0..steps * steps).map(|at| first + at / steps * side + at % steps) {
            self.indices.extend([0, 1, side, side, 1, side + 1].map(|offset| cell + offset));
        }
    }
}

/// A sphere of radius 1.
pub fn indexed_sphere() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.add_grid(24, |[u, v]| {
        let ((sin_around, cos_around), (sin_down, cos_down)) = ((u * TAU).sin_cos(), (v * PI).sin_cos());
        let position = [sin_down * cos_around, cos_down, sin_down * sin_around];
        (position, position, [u, v])
    });
    mesh
}

/// A cube that reaches from -1 to 1.
pub fn indexed_cube() -> Mesh {
    let mut mesh = Mesh::default();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        mesh.add_grid(1, |[u, v]| {
            let (mut position, mut normal) = ([side, u * 2.0 - 1.0, v * 2.0 - 1.0], [side, 0.0, 0.0]);
            position.rotate_right(axis);
            normal.rotate_right(axis);
            (position, normal, [u, v])
        });
    }
    mesh
}
