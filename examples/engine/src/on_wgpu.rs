//! Draws one frame to `engine-wgpu.png`: culling, shadows, the lit meshes, and bloom.

mod level;

use std::collections::HashMap;
use std::error::Error;

use camera_library::{Camera, CameraGroup, CameraResources};
use example_support::webgpu::{COLOR_FORMAT, DEPTH_FORMAT, Gpu, depth_test};
use level::{BLOOM_SIZES, Batch, Level, SHADOW_SIZE, SIZE};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::culling::{DrawIndexed, cull};
use shaders::heap::{HeapContents, HeapGroup};
use shaders::mesh::Variant;
use shaders::mesh::matte::{place, shade};
use shaders::support::{ArrayBuffer, BufferArena, BufferOptions, DrawState, UniformBuffer};
use shaders::world::{CornerVertex, InstanceStorage, Lighting, LightingGroup, LightingResources, Material};
use shaders::{bloom, device, present};

const LIGHT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// A batch on the device.
struct Drawn {
    finish: Variant,
    all: ArrayBuffer<InstanceStorage>,
    draw_all: ArrayBuffer<DrawIndexed>,
    visible: ArrayBuffer<InstanceStorage>,
    draw_visible: ArrayBuffer<DrawIndexed>,
}

struct Geometry {
    corners: ArrayBuffer<CornerVertex>,
    indices: ArrayBuffer<u16>,
    batches: Vec<Drawn>,
}

/// One buffer holds all that never changes, and another all that the culling writes.
fn upload(Gpu { device, queue }: &Gpu, level: Level) -> Option<Geometry> {
    let mut fixed = BufferArena::new(device, 1 << 20, BufferOptions::labelled("level"));
    let mut culled = BufferArena::new(device, 1 << 16, BufferOptions::labelled("culled"));
    let (corners, indices) = (fixed.array(queue, level.corners)?, fixed.array(queue, level.indices)?);
    let upload_batch = |Batch { finish, draw, instances }| {
        let all = fixed.array(queue, instances)?;
        let draw_all = fixed.array(queue, [DrawIndexed { instance_count: all.len(), ..draw }])?;
        Some(Drawn {
            finish,
            visible: culled.zeroed(all.len())?,
            draw_visible: culled.array(queue, [draw])?,
            all,
            draw_all,
        })
    };
    Some(Geometry { corners, indices, batches: level.batches.into_iter().map(upload_batch).collect::<Option<_>>()? })
}

fn camera_group(device: &wgpu::Device, camera: Camera) -> CameraGroup {
    CameraGroup::new(device, CameraResources { data: &UniformBuffer::new(device, camera) })
}

fn smooth_sampler(device: &wgpu::Device, compare: Option<wgpu::CompareFunction>) -> wgpu::Sampler {
    let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
    device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, compare, ..Default::default() })
}

fn cull(gpu: &Gpu, geometry: &Geometry, camera: &CameraGroup) {
    let device = &gpu.device;
    let pipeline = cull::PIPELINE.create(device);
    gpu.compute(|pass| {
        pass.set_pipeline(&pipeline);
        for Drawn { all, visible, draw_visible, .. } in &geometry.batches {
            let globals = cull::Group::new(device, cull::Resources { all, visible, draw: draw_visible });
            cull::BindGroups { globals: &globals, camera }.set(pass);
            cull::dispatch(pass, [all.len(), 1, 1]);
        }
    });
}

/// The mesh's vertex shader alone is a pipeline, which binds only the camera.
fn draw_shadows(gpu: &Gpu, geometry: &Geometry) -> wgpu::TextureView {
    let device = &gpu.device;
    let depth_only = DrawState { depth_stencil: Some(depth_test()), ..Default::default() };
    let pipeline = place::PIPELINE.create(device, [], depth_only);
    let shadow_map = gpu.target(SHADOW_SIZE, DEPTH_FORMAT);
    gpu.draw(None, Some(&shadow_map), |pass| {
        pass.set_pipeline(&pipeline);
        place::set_camera(pass, &camera_group(device, level::sun()));
        geometry.indices.set_as_indices(pass);
        for batch in &geometry.batches {
            place::set_vertex_buffers(pass, &geometry.corners, &batch.all);
            batch.draw_all.draw_indexed_indirect(pass);
        }
    });
    shadow_map
}

fn lighting(gpu: &Gpu, shadow_map: &wgpu::TextureView) -> (HeapGroup, LightingGroup) {
    let device = &gpu.device;
    let pictures = level::materials().map(|(tint, size, pixels)| (tint, gpu.texture(size, &pixels)));
    let sharp = device.create_sampler(&wgpu::SamplerDescriptor::default());
    let mut heap = HeapContents::default();
    let filter = heap.add_samplers(&sharp);
    let materials =
        pictures.iter().map(|(tint, view)| Material { tint: *tint, picture: heap.add_textures_2d(view), filter });
    let lighting = LightingResources {
        data: &UniformBuffer::new(device, Lighting { sun: level::sun() }),
        shadow_map,
        nearer: &smooth_sampler(device, Some(wgpu::CompareFunction::LessEqual)),
        materials: &ArrayBuffer::new(device, materials),
    };
    (HeapGroup::new(device, heap.resources()), LightingGroup::new(device, lighting))
}

fn draw_meshes(gpu: &Gpu, geometry: &Geometry, groups: shade::BindGroups) -> wgpu::TextureView {
    let device = &gpu.device;
    let state = DrawState { depth_stencil: Some(depth_test()), ..Default::default() };
    let create = |finish: Variant| finish.shade().create(device, [Some(LIGHT_FORMAT.into())], state.clone());
    let mut pipelines = HashMap::new();
    let scene = gpu.target(SIZE, LIGHT_FORMAT);
    gpu.draw(Some(&scene), Some(&gpu.target(SIZE, DEPTH_FORMAT)), |pass| {
        groups.set(pass);
        geometry.indices.set_as_indices(pass);
        for batch in &geometry.batches {
            pass.set_pipeline(pipelines.entry(batch.finish).or_insert_with(|| create(batch.finish)));
            shade::set_vertex_buffers(pass, &geometry.corners, &batch.visible);
            batch.draw_visible.draw_indexed_indirect(pass);
        }
    });
    scene
}

/// Blurs what is bright down through ever smaller levels, and up again.
fn draw_glow(gpu: &Gpu, scene: &wgpu::TextureView, smooth: &wgpu::Sampler) -> wgpu::TextureView {
    let device = &gpu.device;
    let [keep_bright, blur] = [bloom::keep_bright::PIPELINE, bloom::blur::PIPELINE]
        .map(|info| info.create(device, [Some(LIGHT_FORMAT.into())], DrawState::default()));
    let fill = |target: &wgpu::TextureView, pipeline, source: &wgpu::TextureView| {
        let globals = bloom::blur::Group::new(device, bloom::blur::Resources { source, smooth });
        gpu.draw(Some(target), None, |pass| {
            pass.set_pipeline(pipeline);
            bloom::blur::set_globals(pass, &globals);
            pass.draw(0..3, 0..1);
        });
    };
    let levels = BLOOM_SIZES.map(|size| gpu.target(size, LIGHT_FORMAT));
    fill(&levels[0], &keep_bright, scene);
    levels.windows(2).for_each(|pair| fill(&pair[1], &blur, &pair[0]));
    levels.windows(2).rev().for_each(|pair| fill(&pair[0], &blur, &pair[1]));
    levels[0].clone()
}

fn main() -> Result<(), Box<dyn Error>> {
    // An engine would ask for `wgpu::Limits::default().or_better_values_from(&device::LIMITS)`. This shows the least.
    let gpu = Gpu::open_with(device::FEATURES, device::LIMITS)?;
    let device = &gpu.device;
    let geometry = upload(&gpu, Level::new()?).ok_or("the level does not fit its buffers")?;
    let camera = camera_group(device, level::camera());

    cull(&gpu, &geometry, &camera);
    let (heap, lighting) = lighting(&gpu, &draw_shadows(&gpu, &geometry));
    let scene = draw_meshes(&gpu, &geometry, shade::BindGroups { heap: &heap, camera: &camera, lighting: &lighting });
    let smooth = smooth_sampler(device, None);
    let glow = draw_glow(&gpu, &scene, &smooth);

    let pipeline = present::PIPELINE.create(device, [Some(COLOR_FORMAT.into())], DrawState::default());
    let globals = present::Group::new(device, present::Resources { scene: &scene, glow: &glow, smooth: &smooth });
    let screen = gpu.target(SIZE, COLOR_FORMAT);
    gpu.draw(Some(&screen), None, |pass| {
        pass.set_pipeline(&pipeline);
        present::set_globals(pass, &globals);
        pass.draw(0..3, 0..1);
    });

    for batch in &geometry.batches {
        let draws: Vec<DrawIndexed> = batch.draw_visible.read(device, &gpu.queue)?;
        println!("{:?}: drew {} of {}", batch.finish, draws[0].instance_count, batch.all.len());
    }
    example_support::save_png("engine-wgpu.png", SIZE, &gpu.read_pixels(&screen))
}
