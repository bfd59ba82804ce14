//! Exports the Slang module `camera`. A crate that depends on this one can `import camera;`, and its shaders then take
//! the very types that are here.

pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use glam::{Mat4, Vec3};
pub use shaders::camera::{Camera, CameraDescriptors, CameraGroup, CameraResources, CameraSet};

impl Camera {
    /// A camera at `eye` that looks at the origin.
    pub fn new(eye: Vec3, projection: Mat4) -> Self {
        Self { view_projection: projection * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y), eye }
    }
}
