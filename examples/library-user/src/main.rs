//! Paints `clouds.png` with noise from another crate. The dependency in `Cargo.toml` is all that the import needs.

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::clouds::{self, SIDE};
use shaders::support::{ArrayBuffer, as_bytes};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = example_support::webgpu::Gpu::open(|_| clouds::FEATURES)?;
    let device = &gpu.device;
    let pipeline = clouds::paint::pipeline(device, &clouds::Shader::new(device));
    let pixels = ArrayBuffer::zeroed(device, SIDE * SIDE);
    let globals = clouds::GlobalsGroup::new(device, clouds::GlobalsResources { pixels: &pixels });
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        clouds::Globals::set(pass, &globals);
        clouds::paint::dispatch(pass, [SIDE, SIDE, 1]);
    });
    example_support::save_png("clouds.png", [SIDE; 2], as_bytes(&pixels.read::<u32>(device, &gpu.queue)?[..]))
}
