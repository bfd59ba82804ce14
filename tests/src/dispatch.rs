//! Runs one compute shader over buffers: SPIR-V through Vulkan under the validation layer, WGSL through wgpu.

use std::ffi::CString;
use std::sync::OnceLock;

use ash::vk;
use example_support::{vulkan, webgpu};
use wgpu::util::DeviceExt;

use crate::Outcome;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BufferUse {
    Uniform,
    ReadOnly,
    ReadWrite,
}

#[derive(Clone, Debug)]
pub struct Buffer {
    pub set: u32,
    pub binding: u32,
    pub usage: BufferUse,
    /// Replaced by what the shader leaves.
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Dispatch {
    pub entry_point: String,
    pub groups: [u32; 3],
    pub buffers: Vec<Buffer>,
    pub push_constants: Vec<u8>,
    /// Specialization constants: each id, with the value as Vulkan and as wgpu take it.
    pub constants: Vec<(u32, Vec<u8>, f64)>,
}

pub fn vulkan() -> &'static vulkan::Gpu {
    static GPU: OnceLock<vulkan::Gpu> = OnceLock::new();
    let gpu = GPU.get_or_init(|| vulkan::Gpu::open().expect("a Vulkan device; tests/run installs lavapipe"));
    assert!(gpu.is_validated, "the Vulkan validation layer is missing; tests/run installs it");
    gpu
}

/// Fails if the validation layer has objected to any of this thread's calls.
pub fn check_validation_layer() -> Outcome {
    let complaints = vulkan::take_complaints();
    if complaints.is_empty() { Ok(()) } else { Err(complaints.join("\n")) }
}

pub fn webgpu() -> &'static webgpu::Gpu {
    static GPU: OnceLock<webgpu::Gpu> = OnceLock::new();
    GPU.get_or_init(|| webgpu::Gpu::open(|all| all).expect("a wgpu adapter; tests/run installs lavapipe"))
}

impl Dispatch {
    /// The indices of the buffers in each set.
    fn sets(&self) -> Vec<Vec<usize>> {
        let count = self.buffers.iter().map(|buffer| buffer.set + 1).max().unwrap_or(0);
        (0..count)
            .map(|set| (0..self.buffers.len()).filter(|&index| self.buffers[index].set == set).collect())
            .collect()
    }

    pub fn run_spirv(&mut self, code: &[u32]) -> Outcome {
        let gpu = vulkan();
        let (device, compute) = (&gpu.device, vk::ShaderStageFlags::COMPUTE);
        let failed = |error: vk::Result| error.to_string();
        let types = [vk::DescriptorType::UNIFORM_BUFFER, vk::DescriptorType::STORAGE_BUFFER];
        let type_of = |buffer: &Buffer| types[usize::from(buffer.usage != BufferUse::Uniform)];
        let memory: Vec<_> = self.buffers.iter().map(|buffer| gpu.buffer(&buffer.bytes)).collect();
        let (mut entries, mut data) = (Vec::new(), Vec::new());
        for (id, bytes, _) in &self.constants {
            entries.push(vk::SpecializationMapEntry { constant_id: *id, offset: data.len() as u32, size: bytes.len() });
            data.extend(bytes);
        }
        let name = CString::new(self.entry_point.as_str()).map_err(|error| error.to_string())?;
        // SAFETY: all handles are of this device, and the validation layer is asked before anything runs.
        unsafe {
            let sizes = types.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: 64 });
            let pool = device
                .create_descriptor_pool(&vk::DescriptorPoolCreateInfo::default().max_sets(8).pool_sizes(&sizes), None)
                .map_err(failed)?;
            let (mut layouts, mut sets) = (Vec::new(), Vec::new());
            for members in self.sets() {
                let binding = |&index: &usize| {
                    let buffer = &self.buffers[index];
                    vk::DescriptorSetLayoutBinding::default()
                        .binding(buffer.binding)
                        .descriptor_type(type_of(buffer))
                        .descriptor_count(1)
                        .stage_flags(compute)
                };
                let bindings: Vec<_> = members.iter().map(binding).collect();
                let layout = [device
                    .create_descriptor_set_layout(
                        &vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings),
                        None,
                    )
                    .map_err(failed)?];
                sets.extend(
                    device
                        .allocate_descriptor_sets(
                            &vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layout),
                        )
                        .map_err(failed)?,
                );
                layouts.extend(layout);
            }
            for (buffer, memory) in self.buffers.iter().zip(&memory) {
                let write =
                    vk::WriteDescriptorSet::default().dst_set(sets[buffer.set as usize]).dst_binding(buffer.binding);
                device.update_descriptor_sets(
                    &[write.descriptor_type(type_of(buffer)).buffer_info(&[memory.info()])],
                    &[],
                );
            }
            let size = self.push_constants.len() as u32;
            let ranges =
                Vec::from_iter((size > 0).then_some(vk::PushConstantRange { stage_flags: compute, offset: 0, size }));
            let layout = vk::PipelineLayoutCreateInfo::default().set_layouts(&layouts).push_constant_ranges(&ranges);
            let layout = device.create_pipeline_layout(&layout, None).map_err(failed)?;
            let constants = vk::SpecializationInfo::default().map_entries(&entries).data(&data);
            let stage =
                vk::PipelineShaderStageCreateInfo::default().stage(compute).module(gpu.shader(code)).name(&name);
            check_validation_layer()?;
            let pipeline = gpu.compute_pipeline(layout, stage.specialization_info(&constants));
            check_validation_layer()?;
            gpu.submit(|commands| {
                device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::COMPUTE, pipeline);
                if !sets.is_empty() {
                    device.cmd_bind_descriptor_sets(commands, vk::PipelineBindPoint::COMPUTE, layout, 0, &sets, &[]);
                }
                if size > 0 {
                    device.cmd_push_constants(commands, layout, compute, 0, &self.push_constants);
                }
                device.cmd_dispatch(commands, self.groups[0], self.groups[1], self.groups[2]);
            });
            device.destroy_pipeline(pipeline, None);
        }
        for (buffer, memory) in self.buffers.iter_mut().zip(&memory) {
            buffer.bytes = memory.read();
        }
        check_validation_layer()
    }

    pub fn run_wgsl(&mut self, code: &str) -> Outcome {
        let gpu = webgpu();
        let device = &gpu.device;
        let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
        let upload = |buffer: &Buffer| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents: &buffer.bytes, usage })
        };
        let memory: Vec<_> = self.buffers.iter().map(upload).collect();
        let (mut layouts, mut groups) = (Vec::new(), Vec::new());
        for members in self.sets() {
            let describe = |&index: &usize| {
                let Buffer { binding, usage, .. } = self.buffers[index];
                let ty = match usage {
                    BufferUse::Uniform => wgpu::BufferBindingType::Uniform,
                    _ => wgpu::BufferBindingType::Storage { read_only: usage == BufferUse::ReadOnly },
                };
                let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
                let layout =
                    wgpu::BindGroupLayoutEntry { binding, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None };
                (layout, wgpu::BindGroupEntry { binding, resource: memory[index].as_entire_binding() })
            };
            let (described, entries): (Vec<_>, Vec<_>) = members.iter().map(describe).unzip();
            let layout =
                device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &described });
            groups.push(device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            }));
            layouts.push(layout);
        }
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: self.push_constants.len() as u32,
        });
        let keys: Vec<_> = self.constants.iter().map(|(id, _, value)| (id.to_string(), *value)).collect();
        let constants: Vec<_> = keys.iter().map(|(key, value)| (key.as_str(), *value)).collect();
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&layout),
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(code.into()),
            }),
            entry_point: Some(&self.entry_point),
            compilation_options: wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() },
            cache: None,
        });
        gpu.compute(|pass| {
            pass.set_pipeline(&pipeline);
            groups.iter().zip(0..).for_each(|(group, index)| pass.set_bind_group(index, group, &[]));
            if !self.push_constants.is_empty() {
                pass.set_immediates(0, &self.push_constants);
            }
            pass.dispatch_workgroups(self.groups[0], self.groups[1], self.groups[2]);
        });
        if let Some(error) = pollster::block_on(errors.pop()) {
            return Err(error.to_string());
        }
        for (buffer, memory) in self.buffers.iter_mut().zip(&memory) {
            buffer.bytes =
                gpu.download(memory.size(), |encoder, into| encoder.copy_buffer_to_buffer(memory, 0, into, 0, None));
        }
        Ok(())
    }
}
