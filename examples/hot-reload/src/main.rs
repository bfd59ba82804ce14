//! Draws `rings.png`, and again each time that `shaders/rings.slang` is saved, until it is stopped.

use std::time::Duration;

use example_support::webgpu::{COLOR_FORMAT, Gpu, depth_test};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::rings;
use shaders::support::DrawState;

const SIZE: [u32; 2] = [256, 256];

fn draw(gpu: &Gpu, wgsl: &str) -> Result<(), Box<dyn std::error::Error>> {
    let state = DrawState { depth_stencil: Some(depth_test()), ..Default::default() };
    let info = rings::fragment_main::PIPELINE.with_wgsl(wgsl);
    let pipeline = info.create(&gpu.device, [Some(COLOR_FORMAT.into())], state);
    let pixels = gpu.render(SIZE, |pass| {
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
    });
    example_support::save_png("rings.png", SIZE, &pixels)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(|_| rings::FEATURES)?;
    let mut watcher = rings::watch(slang_compiler::Target::Wgsl)?;
    draw(&gpu, rings::WGSL)?;
    loop {
        // A program with a frame loop would call `poll` once a frame.
        match watcher.wait(Duration::from_secs(60)) {
            Some(Ok(new)) => draw(&gpu, new.code().as_text().unwrap_or_default())?,
            Some(Err(why)) => eprintln!("keeping the old shader: {why}"),
            None => {}
        }
    }
}
