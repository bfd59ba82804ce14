//! Renders a lit, textured globe to `quickstart.png`.

use std::error::Error;

use example_support::shapes::{CHECKER_SIZE, checker, sphere};
use example_support::webgpu::{COLOR_FORMAT, Gpu, depth_test};
use glam::{Mat4, Vec3, vec3};

#[cfg(has_cpu_target)]
mod on_cpu;
mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::globe::{self, Corner, Scene, Sun, fragment_main};
use shaders::support::{ArrayBuffer, DrawState, UniformBuffer};

const SIZE: [u32; 2] = [512, 512];

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "compiled globe.slang to {} words of SPIR-V and {} lines of WGSL",
        globe::SPIRV.len(),
        globe::WGSL.lines().count()
    );
    println!(
        "generated {}/shaders.rs, where a Scene uploads as {} bytes",
        env!("OUT_DIR"),
        size_of::<globe::SceneUniform>()
    );

    let eye = vec3(0.0, 1.2, 3.0);
    let view_projection = Mat4::perspective_rh(0.8, 1.0, 0.1, 10.0) * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y);
    let scene = Scene {
        view_projection,
        inverse_view_projection: view_projection.inverse(),
        eye,
        sun: Sun { direction: vec3(0.6, 0.7, 0.5).normalize(), color: vec3(1.0, 0.95, 0.85), glossy: true },
    };
    let pixels = match Gpu::open(|_| globe::FEATURES) {
        Ok(gpu) => render(&gpu, scene),
        #[cfg(has_cpu_target)]
        Err(cause) => {
            println!("there is no adapter, so the CPU draws the picture ({cause})");
            on_cpu::render(scene)?
        }
        #[cfg(not(has_cpu_target))]
        Err(cause) => {
            println!("there is no adapter, so there is no picture ({cause})");
            println!("install a driver, or a C++20 compiler and `cargo clean -p quickstart` to draw it on the CPU");
            return Ok(());
        }
    };
    example_support::save_png("quickstart.png", SIZE, &pixels)
}

fn render(gpu: &Gpu, scene: Scene) -> Vec<u8> {
    let device = &gpu.device;
    let state = DrawState { depth_stencil: Some(depth_test()), ..Default::default() };
    let pipeline = fragment_main::PIPELINE.create(device, [Some(COLOR_FORMAT.into())], state);
    let corners = sphere().into_iter().map(|(position, uv)| Corner { position: position.into(), uv: uv.into() });
    let corners = ArrayBuffer::new(device, corners);
    let resources = fragment_main::SceneResources {
        data: &UniformBuffer::new(device, scene),
        albedo: &gpu.texture(CHECKER_SIZE, &checker()),
        albedo_sampler: &device.create_sampler(&wgpu::SamplerDescriptor::default()),
    };
    let scene = fragment_main::SceneGroup::new(device, resources);

    gpu.render(SIZE, |pass| {
        pass.set_pipeline(&pipeline);
        fragment_main::set_scene(pass, &scene);
        fragment_main::set_vertex_buffers(pass, &corners);
        pass.draw(0..corners.len(), 0..1);
    })
}
