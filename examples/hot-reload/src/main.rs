//! Draws `rings.png`, and again each time that `shaders/rings.slang` is saved, until it is stopped.

use std::time::Duration;

use example_support::webgpu::{COLOR_FORMAT, Gpu};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::rings;

const SIZE: [u32; 2] = [256, 256];

fn draw(gpu: &Gpu, shader: &rings::Shader) -> Result<(), Box<dyn std::error::Error>> {
    let targets = [Some(COLOR_FORMAT.into())];
    let (vertex, fragment) = (rings::vertex_main::state(shader), rings::fragment_main::state(shader, &targets));
    let pipeline = gpu.render_pipeline(&shader.layout, vertex, fragment);
    let pixels = gpu.render(SIZE, |pass| {
        pass.set_pipeline(&pipeline);
        pass.draw(0..3, 0..1);
    });
    example_support::save_png("rings.png", SIZE, &pixels)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(|_| rings::FEATURES)?;
    let mut watcher = rings::watch(slang_compiler::Target::Wgsl)?;
    draw(&gpu, &rings::Shader::new(&gpu.device))?;
    loop {
        // A program with a frame loop would call `poll` once a frame.
        match watcher.wait(Duration::from_secs(60)) {
            Some(Ok(new)) => {
                draw(&gpu, &rings::Shader::from_wgsl(&gpu.device, new.code().as_text().unwrap_or_default()))?
            }
            Some(Err(why)) => eprintln!("keeping the old shader: {why}"),
            None => {}
        }
    }
}
