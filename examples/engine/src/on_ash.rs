//! Draws the same frame to `engine-ash.png`, through the generated Vulkan glue.
//!
//! Every handle is of one device and none is destroyed, which is what each `unsafe` here relies on.

mod level;

use std::collections::HashMap;
use std::error::Error;

use ash::prelude::VkResult;
use ash::vk;
use camera_library::{Camera, CameraDescriptors, CameraSet};
use example_support::vulkan::{self, COLOR_FORMAT, DEPTH_FORMAT, Gpu, OPAQUE, draw_state, take_complaints};
use level::{BLOOM_SIZES, Batch, Level, SHADOW_SIZE, SIZE};

mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}
use shaders::culling::{DrawIndexed, cull};
use shaders::heap::HeapSet;
use shaders::mesh::Variant;
use shaders::mesh::matte::{place, shade};
use shaders::support::{
    BufferRange, Bytes, DescriptorSet, Image, SetLayout, VulkanDeviceRequest, VulkanPipeline, as_bytes,
};
use shaders::world::{CornerVertex, InstanceStorage, Lighting, LightingDescriptors, LightingSet, Material};
use shaders::{bloom, device, present};

const LIGHT_FORMAT: vk::Format = vk::Format::R16G16B16A16_SFLOAT;

/// A batch on the device.
struct Drawn {
    finish: Variant,
    all: BufferRange<[InstanceStorage]>,
    draw_all: BufferRange<[DrawIndexed]>,
    visible: BufferRange<[InstanceStorage]>,
    draw_visible: BufferRange<[DrawIndexed]>,
}

struct Geometry {
    corners: BufferRange<[CornerVertex]>,
    indices: BufferRange<[u16]>,
    batches: Vec<Drawn>,
}

/// The device, with one buffer for all data and one pool for all sets.
struct Engine {
    gpu: Gpu,
    memory: vulkan::Arena,
    pool: vk::DescriptorPool,
}

fn sampled(image: &vulkan::Image) -> Image {
    Image { view: image.view, layout: vk::ImageLayout::GENERAL }
}

impl Engine {
    /// The most sets of any one type.
    const SETS: usize = 8;

    fn open() -> Result<Self, Box<dyn Error>> {
        let gpu = Gpu::open_with(|instance, physical, queues| {
            let mut request = VulkanDeviceRequest::default();
            request.add(&device::VULKAN_NEEDS);
            // The rest is what this program itself does.
            request.features.v12.buffer_device_address = vk::TRUE;
            request.features.v13.dynamic_rendering = vk::TRUE;
            request.features.v13.synchronization2 = vk::TRUE;
            unsafe { request.create_device(instance, physical, queues) }
        })?;
        let limits = unsafe { gpu.instance.get_physical_device_properties(gpu.physical) }.limits;
        if let Some(limit) = device::VULKAN_NEEDS.limits.unmet(&limits) {
            return Err(format!("the device's `{limit}` is too low").into());
        }
        let each_type = [
            HeapSet::POOL_SIZES,
            CameraSet::POOL_SIZES,
            LightingSet::POOL_SIZES,
            cull::Set::POOL_SIZES,
            bloom::blur::Set::POOL_SIZES,
            present::Set::POOL_SIZES,
        ];
        let sizes = each_type.concat().repeat(Self::SETS);
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets((each_type.len() * Self::SETS).try_into()?);
        let pool = unsafe { gpu.device.create_descriptor_pool(&pool.pool_sizes(&sizes), None) }?;
        Ok(Self { memory: gpu.arena(1 << 20), gpu, pool })
    }

    fn uniform<T: Bytes>(&self, value: impl Into<T>) -> BufferRange<T> {
        BufferRange::new(self.memory.buffer.raw, self.memory.add(as_bytes(&value.into())))
    }

    fn array<T: Bytes>(&self, values: impl IntoIterator<Item = impl Into<T>>) -> BufferRange<[T]> {
        let values: Vec<T> = values.into_iter().map(Into::into).collect();
        BufferRange::array(self.memory.buffer.raw, self.memory.add(as_bytes(&values[..])), values.len() as u64)
    }

    fn set<Set: DescriptorSet>(&self) -> VkResult<Set> {
        unsafe { SetLayout::new(&self.gpu.device)?.allocate(&self.gpu.device, self.pool) }
    }

    fn camera_set(&self, camera: Camera) -> VkResult<CameraSet> {
        let set: CameraSet = self.set()?;
        unsafe { set.write(&self.gpu.device, CameraDescriptors { data: self.uniform(camera) }) };
        Ok(set)
    }

    fn smooth_sampler(&self, compares: bool) -> VkResult<vk::Sampler> {
        let (linear, edge) = (vk::Filter::LINEAR, vk::SamplerAddressMode::CLAMP_TO_EDGE);
        let info = vk::SamplerCreateInfo::default().mag_filter(linear).min_filter(linear);
        let info = info.address_mode_u(edge).address_mode_v(edge);
        unsafe {
            self.gpu
                .device
                .create_sampler(&info.compare_enable(compares).compare_op(vk::CompareOp::LESS_OR_EQUAL), None)
        }
    }

    fn upload(&self, level: Level) -> Geometry {
        let upload_batch = |Batch { finish, draw, instances }| {
            let visible = self.array(instances.iter().map(|_| InstanceStorage::default()));
            let all = self.array(instances);
            let draw_all = self.array([DrawIndexed { instance_count: all.len(), ..draw }]);
            Drawn { finish, all, draw_all, visible, draw_visible: self.array([draw]) }
        };
        let (corners, indices) = (self.array(level.corners), self.array(level.indices));
        Geometry { corners, indices, batches: level.batches.into_iter().map(upload_batch).collect() }
    }

    fn cull(&self, geometry: &Geometry, camera: CameraSet) -> VkResult<()> {
        let device = &self.gpu.device;
        let pipeline = unsafe { cull::VULKAN_PIPELINE.create(device) }?;
        for &Drawn { all, visible, draw_visible, .. } in &geometry.batches {
            let globals: cull::Set = self.set()?;
            self.gpu.submit(|commands| unsafe {
                globals.write(device, cull::Descriptors { all, visible, draw: draw_visible });
                pipeline.bind(device, commands);
                cull::DescriptorSets { globals, camera }.bind(device, commands, &pipeline);
                let [x, y, z] = cull::groups_for([all.len(), 1, 1]);
                device.cmd_dispatch(commands, x, y, z);
            });
        }
        Ok(())
    }

    /// The mesh's vertex shader alone is a pipeline, which binds only the camera.
    fn draw_shadows(&self, geometry: &Geometry) -> VkResult<vulkan::Image> {
        let device = &self.gpu.device;
        let pipeline =
            draw_state(&[], Some(DEPTH_FORMAT), |state| unsafe { place::VULKAN_PIPELINE.create(device, [], state) })?;
        let (sun, shadow_map) = (self.camera_set(level::sun())?, self.gpu.target(SHADOW_SIZE, DEPTH_FORMAT));
        self.gpu.draw(None, Some(&shadow_map), |commands| unsafe {
            pipeline.bind(device, commands);
            place::bind_camera(device, commands, &pipeline, sun);
            geometry.indices.bind_as_indices(device, commands);
            for batch in &geometry.batches {
                place::bind_vertex_buffers(device, commands, geometry.corners, batch.all);
                batch.draw_all.draw_indexed_indirect(device, commands);
            }
        });
        Ok(shadow_map)
    }

    fn lighting(&self, shadow_map: &vulkan::Image) -> VkResult<(HeapSet, LightingSet)> {
        let device = &self.gpu.device;
        let (heap, lighting): (HeapSet, LightingSet) = (self.set()?, self.set()?);
        unsafe {
            let filter = heap.put_samplers(device, 0, device.create_sampler(&vk::SamplerCreateInfo::default(), None)?);
            let materials = level::materials().into_iter().zip(0..).map(|((tint, size, pixels), index)| {
                let picture = heap.put_textures_2d(device, index, sampled(&self.gpu.texture(size, &pixels)));
                Material { tint, picture, filter }
            });
            let descriptors = LightingDescriptors {
                data: self.uniform(Lighting { sun: level::sun() }),
                shadow_map: sampled(shadow_map),
                nearer: self.smooth_sampler(true)?,
                materials: self.array(materials),
            };
            lighting.write(device, descriptors);
        }
        Ok((heap, lighting))
    }

    fn draw_meshes(&self, geometry: &Geometry, sets: shade::DescriptorSets) -> VkResult<vulkan::Image> {
        let (gpu, device) = (&self.gpu, &self.gpu.device);
        let mut pipelines = HashMap::new();
        for finish in Variant::ALL {
            let pipeline = draw_state(&[LIGHT_FORMAT], Some(DEPTH_FORMAT), |state| unsafe {
                finish.shade_vulkan().create(device, [OPAQUE], state)
            });
            pipelines.insert(finish, pipeline?);
        }
        let scene = gpu.target(SIZE, LIGHT_FORMAT);
        gpu.draw(Some(&scene), Some(&gpu.target(SIZE, DEPTH_FORMAT)), |commands| unsafe {
            // All variants have one layout, so the sets stay bound from one to the next.
            sets.bind(device, commands, &pipelines[&Variant::Matte]);
            geometry.indices.bind_as_indices(device, commands);
            for batch in &geometry.batches {
                pipelines[&batch.finish].bind(device, commands);
                shade::bind_vertex_buffers(device, commands, geometry.corners, batch.visible);
                batch.draw_visible.draw_indexed_indirect(device, commands);
            }
        });
        Ok(scene)
    }

    /// Blurs what is bright down through ever smaller levels, and up again.
    fn draw_glow(&self, scene: &vulkan::Image, smooth: vk::Sampler) -> VkResult<vulkan::Image> {
        let (gpu, device) = (&self.gpu, &self.gpu.device);
        let [keep_bright, blur] = [bloom::keep_bright::VULKAN_PIPELINE, bloom::blur::VULKAN_PIPELINE]
            .map(|info| draw_state(&[LIGHT_FORMAT], None, |state| unsafe { info.create(device, [OPAQUE], state) }));
        let (keep_bright, blur) = (keep_bright?, blur?);
        let fill = |target: &vulkan::Image, pipeline: &VulkanPipeline, source: &vulkan::Image| {
            let globals: bloom::blur::Set = self.set()?;
            gpu.draw(Some(target), None, |commands| unsafe {
                globals.write(device, bloom::blur::Descriptors { source: sampled(source), smooth });
                pipeline.bind(device, commands);
                bloom::blur::bind_globals(device, commands, pipeline, globals);
                device.cmd_draw(commands, 3, 1, 0, 0);
            });
            VkResult::Ok(())
        };
        let levels = BLOOM_SIZES.map(|size| gpu.target(size, LIGHT_FORMAT));
        fill(&levels[0], &keep_bright, scene)?;
        levels.windows(2).try_for_each(|pair| fill(&pair[1], &blur, &pair[0]))?;
        levels.windows(2).rev().try_for_each(|pair| fill(&pair[0], &blur, &pair[1]))?;
        Ok(levels[0])
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let engine = Engine::open()?;
    let (gpu, device) = (&engine.gpu, &engine.gpu.device);
    let geometry = engine.upload(Level::new()?);
    let camera = engine.camera_set(level::camera())?;

    engine.cull(&geometry, camera)?;
    let (heap, lighting) = engine.lighting(&engine.draw_shadows(&geometry)?)?;
    let scene = engine.draw_meshes(&geometry, shade::DescriptorSets { heap, camera, lighting })?;
    let smooth = engine.smooth_sampler(false)?;
    let glow = engine.draw_glow(&scene, smooth)?;

    let pipeline =
        draw_state(&[COLOR_FORMAT], None, |state| unsafe { present::VULKAN_PIPELINE.create(device, [OPAQUE], state) })?;
    let (globals, screen): (present::Set, _) = (engine.set()?, gpu.target(SIZE, COLOR_FORMAT));
    gpu.draw(Some(&screen), None, |commands| unsafe {
        globals.write(device, present::Descriptors { scene: sampled(&scene), glow: sampled(&glow), smooth });
        pipeline.bind(device, commands);
        present::bind_globals(device, commands, &pipeline, globals);
        device.cmd_draw(commands, 3, 1, 0, 0);
    });

    let pixels = gpu.read_image(&screen);
    match take_complaints().as_slice() {
        [] => example_support::save_png("engine-ash.png", SIZE, &pixels),
        complaints => Err(complaints.join("\n").into()),
    }
}
