//! Draws the same globe with no adapter, by running `trace.slang` on the CPU.

use example_support::shapes::{CHECKER_SIZE, checker};

use crate::SIZE;
use crate::shaders::globe::Scene;
use crate::shaders::support::{CpuImage, CpuSampler, Fault};
use crate::shaders::trace;

pub fn render(scene: Scene) -> Result<Vec<u8>, Fault> {
    const GAMMA: f32 = 2.2;
    let albedo =
        checker().as_chunks().0.iter().map(|texel| texel.map(|byte| (f32::from(byte) / 255.0).powf(GAMMA))).collect();
    let mut picture = CpuImage::new(SIZE, vec![[0.0; 4]; (SIZE[0] * SIZE[1]) as usize]);
    let resources = trace::CpuResources {
        picture: &mut picture,
        scene,
        scene_albedo: &CpuImage::new(CHECKER_SIZE, albedo),
        scene_albedo_sampler: CpuSampler::default(),
    };
    trace::trace::run(resources, trace::trace::groups_for([SIZE[0], SIZE[1], 1]))?;
    Ok(picture.texels().as_flattened().iter().map(|light| (light.powf(1.0 / GAMMA) * 255.0).round() as u8).collect())
}
