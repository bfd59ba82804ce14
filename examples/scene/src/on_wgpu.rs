//! Draws a sky and three balls to `scene-wgpu.png`. The shaders share one camera group, and the mesh shader is built
//! once for each material.

mod world;

use example_support::shapes::{CHECKER_SIZE, checker};
use example_support::webgpu::{COLOR_FORMAT, Gpu};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::camera::{CameraGroup, CameraResources};
use shaders::mesh::{metal, painted};
use shaders::sky;
use shaders::support::{ArrayBuffer, UniformBuffer};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open(|_| sky::FEATURES | painted::FEATURES | metal::FEATURES)?;
    let (device, targets) = (&gpu.device, [Some(COLOR_FORMAT.into())]);

    let shader = sky::Shader::new(device);
    let (vertex, fragment) = (sky::vertex_main::state(&shader), sky::fragment_main::state(&shader, &targets));
    let sky_pipeline = gpu.render_pipeline(&shader.layout, vertex, fragment);
    let shader = painted::Shader::new(device);
    let (vertex, fragment) = (painted::vertex_main::state(&shader), painted::fragment_main::state(&shader, &targets));
    let painted_pipeline = gpu.render_pipeline(&shader.layout, vertex, fragment);
    let shader = metal::Shader::new(device);
    let (vertex, fragment) = (metal::vertex_main::state(&shader), metal::fragment_main::state(&shader, &targets));
    let metal_pipeline = gpu.render_pipeline(&shader.layout, vertex, fragment);

    let camera = CameraGroup::new(device, CameraResources { data: &UniformBuffer::new(device, world::camera()) });
    let gold = metal::MetalGroup::new(device, metal::MetalResources { data: &UniformBuffer::new(device, world::GOLD) });
    let paint = painted::PaintedResources {
        data: &UniformBuffer::new(device, world::PAINT),
        paint: &gpu.texture(CHECKER_SIZE, &checker()),
        paint_sampler: &device.create_sampler(&wgpu::SamplerDescriptor::default()),
    };
    let paint = painted::PaintedGroup::new(device, paint);
    let (corners, balls) = (ArrayBuffer::new(device, world::corners()), ArrayBuffer::new(device, world::BALLS));

    let pixels = gpu.render(world::SIZE, |pass| {
        pass.set_pipeline(&sky_pipeline);
        sky::BindGroups { camera: &camera }.set(pass);
        pass.draw(0..3, 0..1);

        pass.set_pipeline(&painted_pipeline);
        painted::BindGroups { camera: &camera, material: &paint }.set(pass);
        painted::vertex_main::set_vertex_buffers(pass, &corners, &balls);
        pass.draw(0..corners.len(), 0..2);

        pass.set_pipeline(&metal_pipeline);
        metal::MaterialBlock::set(pass, &gold);
        pass.draw(0..corners.len(), 2..3);
    });
    example_support::save_png("scene-wgpu.png", world::SIZE, &pixels)
}
