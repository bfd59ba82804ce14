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
