//! Draws the same scene to `scene-ash.png`, through the generated Vulkan glue.

mod world;

use ash::vk;
use example_support::shapes::{CHECKER_SIZE, checker};
use example_support::vulkan::{Gpu, take_complaints};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::camera::CameraDescriptors;
use shaders::mesh::{BallVertex, CornerVertex, metal, painted};
use shaders::sky;
use shaders::support::{BufferRange, Bytes, Image, as_bytes};

fn upload<T: Bytes>(gpu: &Gpu, value: impl Into<T>) -> BufferRange<T> {
    BufferRange::new(gpu.buffer(as_bytes(&value.into())).raw, 0)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open()?;
    let device = &gpu.device;

    let sky_shader = sky::VulkanShader::new(device)?;
    let stages = [sky::vertex_main::stage_info(&sky_shader), sky::fragment_main::stage_info(&sky_shader)];
    let sky_pipeline = gpu.graphics_pipeline(sky_shader.layout, &stages, &sky::vertex_main::vertex_input());
    let painted_shader = painted::VulkanShader::new(device)?;
    let stages =
        [painted::vertex_main::stage_info(&painted_shader), painted::fragment_main::stage_info(&painted_shader)];
    let painted_pipeline = gpu.graphics_pipeline(painted_shader.layout, &stages, &painted::vertex_main::vertex_input());
    let metal_shader = metal::VulkanShader::new(device)?;
    let stages = [metal::vertex_main::stage_info(&metal_shader), metal::fragment_main::stage_info(&metal_shader)];
    let metal_pipeline = gpu.graphics_pipeline(metal_shader.layout, &stages, &metal::vertex_main::vertex_input());

    let corners: Vec<_> = world::corners().map(CornerVertex::from).collect();
    let vertex_buffers =
        [as_bytes(&corners[..]), as_bytes(&world::BALLS.map(BallVertex::from))].map(|bytes| gpu.buffer(bytes).raw);
    let texture = Image { view: gpu.texture(CHECKER_SIZE, &checker()).view, layout: vk::ImageLayout::GENERAL };

    // SAFETY: every handle is of this device, and none is destroyed.
    let pixels = unsafe {
        let sizes = [painted::VulkanShader::POOL_SIZES, metal::MetalSet::POOL_SIZES].concat();
        let pool = device
            .create_descriptor_pool(&vk::DescriptorPoolCreateInfo::default().max_sets(3).pool_sizes(&sizes), None)?;
        let camera = sky::CameraBlock::allocate(device, pool, &sky_shader)?;
        camera.write(device, CameraDescriptors { data: upload(&gpu, world::camera()) });
        let gold = metal::MaterialBlock::allocate(device, pool, &metal_shader)?;
        gold.write(device, metal::MetalDescriptors { data: upload(&gpu, world::GOLD) });
        let paint = painted::MaterialBlock::allocate(device, pool, &painted_shader)?;
        let paint_sampler = device.create_sampler(&vk::SamplerCreateInfo::default(), None)?;
        paint.write(
            device,
            painted::PaintedDescriptors { data: upload(&gpu, world::PAINT), paint: texture, paint_sampler },
        );

        gpu.render(world::SIZE, |commands| {
            let point = vk::PipelineBindPoint::GRAPHICS;
            device.cmd_bind_pipeline(commands, point, sky_pipeline);
            sky::CameraBlock::bind(device, commands, point, &sky_shader, camera);
            device.cmd_draw(commands, 3, 1, 0, 0);

            device.cmd_bind_vertex_buffers(commands, 0, &vertex_buffers, &[0, 0]);
            device.cmd_bind_pipeline(commands, point, painted_pipeline);
            painted::MaterialBlock::bind(device, commands, point, &painted_shader, paint);
            device.cmd_draw(commands, corners.len() as u32, 2, 0, 0);

            device.cmd_bind_pipeline(commands, point, metal_pipeline);
            metal::MaterialBlock::bind(device, commands, point, &metal_shader, gold);
            device.cmd_draw(commands, corners.len() as u32, 1, 0, 2);
        })
    };
    match take_complaints().as_slice() {
        [] => example_support::save_png("scene-ash.png", world::SIZE, &pixels),
        complaints => Err(complaints.join("\n").into()),
    }
}
