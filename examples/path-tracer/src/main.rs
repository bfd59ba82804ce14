//! Traces a lit room to `path-tracer.png`, on a Vulkan ray-tracing pipeline.

use ash::vk;
use example_support::vulkan::{Gpu, take_complaints};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::support::{BufferRange, as_bytes};
use shaders::tracer::{self, Face, FaceStorage, Scene, SceneBlock, SceneDescriptors, SceneUniform};

const SIZE: [u32; 2] = [160, 160];
const WHITE: [f32; 3] = [0.75; 3];

/// Rectangles by two opposite corners, which are level along one axis; with their colours and the light that they give.
const RECTANGLES: [([[f32; 3]; 2], [f32; 3], f32); 9] = [
    ([[-1.0, -1.0, -1.0], [1.0, -1.0, 1.0]], WHITE, 0.0),
    ([[-1.0, 1.0, -1.0], [1.0, 1.0, 1.0]], WHITE, 0.0),
    ([[-1.0, -1.0, -1.0], [1.0, 1.0, -1.0]], WHITE, 0.0),
    ([[-1.0, -1.0, -1.0], [-1.0, 1.0, 1.0]], [0.75, 0.1, 0.1], 0.0),
    ([[1.0, -1.0, -1.0], [1.0, 1.0, 1.0]], [0.1, 0.6, 0.15], 0.0),
    ([[-0.7, 0.99, -0.7], [0.7, 0.99, 0.7]], [0.0; 3], 3.0),
    ([[-0.7, -0.2, -0.5], [-0.1, -0.2, 0.2]], WHITE, 0.0),
    ([[-0.7, -1.0, 0.2], [-0.1, -0.2, 0.2]], WHITE, 0.0),
    ([[-0.1, -1.0, -0.5], [-0.1, -0.2, 0.2]], WHITE, 0.0),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut triangles, mut faces) = (Vec::new(), Vec::new());
    for ([low, high], albedo, light) in RECTANGLES {
        let level = (0..3).find(|&axis| low[axis] == high[axis]).ok_or("a rectangle is not level")?;
        for side in [(level + 1) % 3, (level + 2) % 3] {
            triangles.push([low, std::array::from_fn(|axis| if axis == side { high[axis] } else { low[axis] }), high]);
            let normal = std::array::from_fn(|axis| f32::from(axis == level));
            faces.push(FaceStorage::from(Face { normal, albedo, emission: [light; 3] }));
        }
    }

    let gpu = Gpu::open()?;
    let device = &gpu.device;
    let shader = tracer::VulkanShader::new(device)?;
    let stages = [tracer::generate::stage_info, tracer::miss::stage_info, tracer::closest_hit::stage_info]
        .map(|info| info(&shader));
    let pipeline = gpu.ray_pipeline(shader.layout, &stages, &[]);
    let pixel_count = SIZE[0] * SIZE[1];
    let pixels = gpu.buffer(&vec![0; 4 * pixel_count as usize]);
    let descriptors = SceneDescriptors {
        data: BufferRange::new(gpu.buffer(SceneUniform::from(Scene { samples: 48 }).as_bytes()).raw, 0),
        triangles: gpu.scene(&triangles, &[]),
        faces: BufferRange::array(gpu.buffer(as_bytes(&faces[..])).raw, 0, faces.len() as u64),
        pixels: BufferRange::array(pixels.raw, 0, pixel_count.into()),
    };

    // SAFETY: every handle is of this device, and none is destroyed.
    unsafe {
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(tracer::VulkanShader::POOL_SIZES);
        let set = SceneBlock::allocate(device, device.create_descriptor_pool(&pool, None)?, &shader)?;
        set.write(device, descriptors);
        gpu.submit(|commands| {
            SceneBlock::bind(device, commands, vk::PipelineBindPoint::RAY_TRACING_KHR, &shader, set);
            gpu.trace_rays(commands, &pipeline, SIZE);
        });
    }
    match take_complaints().as_slice() {
        [] => example_support::save_png("path-tracer.png", SIZE, &pixels.read()),
        complaints => Err(complaints.join("\n").into()),
    }
}
