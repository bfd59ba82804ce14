//! Draws a torus to `meshlets.png` with task and mesh shaders, each meshlet in a colour of its own.

use std::f32::consts::TAU;

use ash::vk;
use example_support::vulkan::{Gpu, take_complaints};
use glam::{Mat4, Quat, Vec3};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::meshlets::{self, SIDE, Scene, SceneBlock, SceneDescriptors, SceneUniform, Vertex, VertexStorage};
use shaders::support::{BufferRange, as_bytes};

const SIZE: [u32; 2] = [512, 384];
/// Meshlets around the ring, and around the tube.
const AROUND: [u32; 2] = [16, 8];
const MESHLETS: u32 = AROUND[0] * AROUND[1];

fn vertex(index: u32) -> Vertex {
    let (meshlet, corner) = (index / (SIDE * SIDE), index % (SIDE * SIDE));
    let angle =
        |patch: u32, step: u32, count: u32| TAU * (patch as f32 + step as f32 / (SIDE - 1) as f32) / count as f32;
    let ring = Quat::from_rotation_y(angle(meshlet % AROUND[0], corner % SIDE, AROUND[0]));
    let normal = ring * Quat::from_rotation_z(angle(meshlet / AROUND[0], corner / SIDE, AROUND[1])) * Vec3::X;
    Vertex { position: ring * Vec3::X + 0.4 * normal, normal }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let gpu = Gpu::open()?;
    let device = &gpu.device;
    let shader = meshlets::VulkanShader::new(device)?;
    let stages = [meshlets::cull::stage_info, meshlets::expand::stage_info, meshlets::shade::stage_info]
        .map(|info| info(&shader));
    let pipeline = gpu.graphics_pipeline(shader.layout, &stages, &Default::default());

    let eye = Vec3::new(0.0, 2.2, 2.8);
    let projection = Mat4::perspective_rh(0.7, SIZE[0] as f32 / SIZE[1] as f32, 0.1, 10.0);
    let scene =
        SceneUniform::from(Scene { view_projection: projection * Mat4::look_at_rh(eye, Vec3::ZERO, Vec3::Y), eye });
    let vertices: Vec<VertexStorage> = (0..MESHLETS * SIDE * SIDE).map(|index| vertex(index).into()).collect();
    let descriptors = SceneDescriptors {
        data: BufferRange::new(gpu.buffer(scene.as_bytes()).raw, 0),
        vertices: BufferRange::array(gpu.buffer(as_bytes(&vertices[..])).raw, 0, vertices.len() as u64),
    };

    // SAFETY: every handle is of this device, and none is destroyed.
    let pixels = unsafe {
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(meshlets::VulkanShader::POOL_SIZES);
        let set = SceneBlock::allocate(device, device.create_descriptor_pool(&pool, None)?, &shader)?;
        set.write(device, descriptors);
        gpu.render(SIZE, |commands| {
            device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            SceneBlock::bind(device, commands, vk::PipelineBindPoint::GRAPHICS, &shader, set);
            let [x, y, z] = meshlets::cull::groups_for([MESHLETS, 1, 1]);
            ash::ext::mesh_shader::Device::new(&gpu.instance, device).cmd_draw_mesh_tasks(commands, x, y, z);
        })
    };
    match take_complaints().as_slice() {
        [] => example_support::save_png("meshlets.png", SIZE, &pixels),
        complaints => Err(complaints.join("\n").into()),
    }
}
