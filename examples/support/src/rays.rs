//! Acceleration structures and ray-tracing pipelines, for the device of [`crate::vulkan`].

use ash::khr::{acceleration_structure, ray_tracing_pipeline};
use ash::vk;

use crate::vulkan::Gpu;

/// A ray-tracing pipeline and its shader binding table.
pub struct RayPipeline {
    pub raw: vk::Pipeline,
    /// Ray generation, miss, hit and callable.
    regions: [vk::StridedDeviceAddressRegionKHR; 4],
}

/// The room for one group's handle and its shader record, which is a multiple of any device's alignment.
const RECORD_BYTES: usize = 256;

// SAFETY, for the whole block: each call gets handles of this device and structures that outlive it.
impl Gpu {
    /// A scene whose first instance has the opaque `triangles`, and uses the first hit group. If there are `boxes`,
    /// each a lowest and a highest corner, a second instance has those, and uses the second hit group.
    pub fn scene(&self, triangles: &[[[f32; 3]; 3]], boxes: &[[[f32; 3]; 2]]) -> vk::AccelerationStructureKHR {
        let input =
            |floats: &[f32]| self.build_input(&floats.iter().flat_map(|float| float.to_ne_bytes()).collect::<Vec<_>>());
        let data = vk::AccelerationStructureGeometryTrianglesDataKHR::default()
            .vertex_format(vk::Format::R32G32B32_SFLOAT)
            .vertex_data(input(triangles.as_flattened().as_flattened()))
            .vertex_stride(12)
            .max_vertex(triangles.len() as u32 * 3 - 1)
            .index_type(vk::IndexType::NONE_KHR);
        let data = vk::AccelerationStructureGeometryDataKHR { triangles: data };
        let mut meshes = vec![self.build(vk::GeometryTypeKHR::TRIANGLES, data, triangles.len())];
        if !boxes.is_empty() {
            let aabbs = vk::AccelerationStructureGeometryAabbsDataKHR::default();
            let aabbs = aabbs.data(input(boxes.as_flattened().as_flattened())).stride(24);
            meshes.push(self.build(
                vk::GeometryTypeKHR::AABBS,
                vk::AccelerationStructureGeometryDataKHR { aabbs },
                boxes.len(),
            ));
        }

        let loader = acceleration_structure::Device::new(&self.instance, &self.device);
        let identity = [1f32, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0];
        let mut instances = Vec::new();
        for (&mesh, index) in meshes.iter().zip(0u32..) {
            let info = vk::AccelerationStructureDeviceAddressInfoKHR::default().acceleration_structure(mesh);
            instances.extend(identity.iter().flat_map(|float| float.to_ne_bytes()));
            instances.extend((index | 0xff << 24).to_ne_bytes());
            instances.extend(index.to_ne_bytes());
            instances.extend(unsafe { loader.get_acceleration_structure_device_address(&info) }.to_ne_bytes());
        }
        let instances = vk::AccelerationStructureGeometryInstancesDataKHR::default().data(self.build_input(&instances));
        self.build(vk::GeometryTypeKHR::INSTANCES, vk::AccelerationStructureGeometryDataKHR { instances }, meshes.len())
    }

    fn build_input(&self, bytes: &[u8]) -> vk::DeviceOrHostAddressConstKHR {
        let usage = vk::BufferUsageFlags::ACCELERATION_STRUCTURE_BUILD_INPUT_READ_ONLY_KHR;
        vk::DeviceOrHostAddressConstKHR { device_address: self.buffer_for(usage, bytes).address }
    }

    fn build(
        &self,
        kind: vk::GeometryTypeKHR,
        data: vk::AccelerationStructureGeometryDataKHR,
        count: usize,
    ) -> vk::AccelerationStructureKHR {
        let loader = acceleration_structure::Device::new(&self.instance, &self.device);
        let level = match kind {
            vk::GeometryTypeKHR::INSTANCES => vk::AccelerationStructureTypeKHR::TOP_LEVEL,
            _ => vk::AccelerationStructureTypeKHR::BOTTOM_LEVEL,
        };
        let geometry = vk::AccelerationStructureGeometryKHR::default().geometry_type(kind).geometry(data);
        let geometry = [geometry.flags(vk::GeometryFlagsKHR::OPAQUE)];
        let info = vk::AccelerationStructureBuildGeometryInfoKHR::default().ty(level).geometries(&geometry);
        let (mut sizes, on_device) = (Default::default(), vk::AccelerationStructureBuildTypeKHR::DEVICE);
        unsafe {
            loader.get_acceleration_structure_build_sizes(on_device, &info, &[count as u32], &mut sizes);
            let (size, usage) =
                (sizes.acceleration_structure_size, vk::BufferUsageFlags::ACCELERATION_STRUCTURE_STORAGE_KHR);
            let storage = self.buffer_for(usage, &vec![0; size as usize]);
            let create = vk::AccelerationStructureCreateInfoKHR::default().buffer(storage.raw).size(size).ty(level);
            let built = loader.create_acceleration_structure(&create, None).expect("an acceleration structure");
            let scratch = self.buffer(&vec![0; sizes.build_scratch_size as usize + RECORD_BYTES]);
            let scratch =
                vk::DeviceOrHostAddressKHR { device_address: scratch.address.next_multiple_of(RECORD_BYTES as u64) };
            let info = [info.dst_acceleration_structure(built).scratch_data(scratch)];
            let range = [vk::AccelerationStructureBuildRangeInfoKHR::default().primitive_count(count as u32)];
            self.submit(|commands| loader.cmd_build_acceleration_structures(commands, &info, &[&range]));
            built
        }
    }

    /// Each stage is a group, except that an any-hit or intersection shader joins the closest-hit shader before it.
    /// `record` is the shader record of every group.
    pub fn ray_pipeline(
        &self,
        layout: vk::PipelineLayout,
        stages: &[vk::PipelineShaderStageCreateInfo],
        record: &[u8],
    ) -> RayPipeline {
        use vk::{RayTracingShaderGroupTypeKHR as Kind, ShaderStageFlags as Stage};
        let unused = vk::SHADER_UNUSED_KHR;
        let empty = vk::RayTracingShaderGroupCreateInfoKHR::default().general_shader(unused).closest_hit_shader(unused);
        let empty = empty.any_hit_shader(unused).intersection_shader(unused);
        let (mut groups, mut leaders) = (Vec::<vk::RayTracingShaderGroupCreateInfoKHR>::new(), Vec::new());
        for (stage, index) in stages.iter().zip(0..) {
            match (stage.stage, groups.last_mut()) {
                (Stage::ANY_HIT_KHR, Some(group)) => group.any_hit_shader = index,
                (Stage::INTERSECTION_KHR, Some(group)) => {
                    *group = group.ty(Kind::PROCEDURAL_HIT_GROUP).intersection_shader(index)
                }
                (Stage::CLOSEST_HIT_KHR, _) => {
                    groups.push(empty.ty(Kind::TRIANGLES_HIT_GROUP).closest_hit_shader(index))
                }
                _ => groups.push(empty.ty(Kind::GENERAL).general_shader(index)),
            }
            leaders.resize(groups.len(), stage.stage);
        }
        let loader = ray_tracing_pipeline::Device::new(&self.instance, &self.device);
        let info = vk::RayTracingPipelineCreateInfoKHR::default().layout(layout).stages(stages).groups(&groups);
        let mut properties = vk::PhysicalDeviceRayTracingPipelinePropertiesKHR::default();
        unsafe {
            let info = [info.max_pipeline_ray_recursion_depth(1)];
            let raw = loader
                .create_ray_tracing_pipelines(Default::default(), Default::default(), &info, None)
                .expect("a pipeline")[0];
            self.instance.get_physical_device_properties2(
                self.physical,
                &mut vk::PhysicalDeviceProperties2::default().push_next(&mut properties),
            );
            let size = properties.shader_group_handle_size as usize;
            let handles = loader
                .get_ray_tracing_shader_group_handles(raw, 0, groups.len() as u32, groups.len() * size)
                .expect("group handles");
            let regions =
                [Stage::RAYGEN_KHR, Stage::MISS_KHR, Stage::CLOSEST_HIT_KHR, Stage::CALLABLE_KHR].map(|stage| {
                    let mut table = Vec::new();
                    for (handle, _) in handles.chunks(size).zip(&leaders).filter(|group| *group.1 == stage) {
                        table.extend([handle, record].concat());
                        table.resize(table.len().next_multiple_of(RECORD_BYTES), 0);
                    }
                    if table.is_empty() {
                        return Default::default();
                    }
                    let device_address =
                        self.buffer_for(vk::BufferUsageFlags::SHADER_BINDING_TABLE_KHR, &table).address;
                    vk::StridedDeviceAddressRegionKHR {
                        device_address,
                        stride: RECORD_BYTES as u64,
                        size: table.len() as u64,
                    }
                });
            RayPipeline { raw, regions }
        }
    }

    /// Records one ray generation for each pixel. The descriptor sets must be bound.
    pub fn trace_rays(&self, commands: vk::CommandBuffer, pipeline: &RayPipeline, [width, height]: [u32; 2]) {
        let [generation, miss, hit, callable] = &pipeline.regions;
        let loader = ray_tracing_pipeline::Device::new(&self.instance, &self.device);
        unsafe {
            self.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::RAY_TRACING_KHR, pipeline.raw);
            loader.cmd_trace_rays(commands, generation, miss, hit, callable, width, height, 1);
        }
    }
}
