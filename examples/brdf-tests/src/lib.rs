//! Tests a shader's BRDF with `cargo test -p brdf-tests`, on the CPU.

include!(concat!(env!("OUT_DIR"), "/shaders.rs"));

#[cfg(test)]
mod tests {
    use std::f32::consts::TAU;

    use glam::{Vec3, vec3};

    use crate::brdf::{Surface, reflectance};

    /// Directions spread evenly over the upper half of a sphere.
    fn directions(count: u16) -> impl Iterator<Item = Vec3> {
        (0..count).map(f32::from).map(move |index| {
            let (z, (sin, cos)) = ((index + 0.5) / f32::from(count), (index * 0.618_034 * TAU).sin_cos());
            vec3(cos, sin, 0.0) * (1.0 - z * z).sqrt() + Vec3::Z * z
        })
    }

    #[test]
    fn light_and_view_can_be_swapped() {
        let surface = Surface { albedo: vec3(1.0, 0.8, 0.3), roughness: 0.5 };
        for (a, b) in directions(50).zip(directions(70).skip(20)) {
            assert!(reflectance(surface, a, b).unwrap().abs_diff_eq(reflectance(surface, b, a).unwrap(), 1e-4));
        }
    }

    #[test]
    fn a_white_metal_returns_most_light_and_never_more() {
        const SAMPLES: u16 = 20_000;
        let surface = Surface { albedo: Vec3::ONE, roughness: 0.5 };
        for view in directions(5) {
            let sum: f32 =
                directions(SAMPLES).map(|light| reflectance(surface, light, view).unwrap().x * light.z).sum();
            let returned = sum * TAU / f32::from(SAMPLES);
            assert!((0.8..=1.0).contains(&returned), "{returned} from {view}");
        }
    }
}
