//! The limits that a pipeline needs of a Vulkan device, counted as the specification counts them.

use slang_base::Map;
use slang_compiler::{Stage, Target};

use super::sets::DescriptorType;
use crate::emit::link::Glue;
use crate::emit::put;
use crate::model::{Descriptor, EntryPoint, Member, StageUse};
use crate::stored::stored;

/// The limit for one stage, that for a whole layout, and the types of descriptor that count against them.
const DESCRIPTOR_LIMITS: [(&str, &str, &[DescriptorType]); 6] = {
    use DescriptorType::*;
    [
        ("max_per_stage_descriptor_samplers", "max_descriptor_set_samplers", &[Sampler, CombinedImageSampler]),
        (
            "max_per_stage_descriptor_uniform_buffers",
            "max_descriptor_set_uniform_buffers",
            &[UniformBuffer, UniformBufferDynamic],
        ),
        (
            "max_per_stage_descriptor_storage_buffers",
            "max_descriptor_set_storage_buffers",
            &[StorageBuffer, StorageBufferDynamic],
        ),
        (
            "max_per_stage_descriptor_sampled_images",
            "max_descriptor_set_sampled_images",
            &[CombinedImageSampler, SampledImage, UniformTexelBuffer],
        ),
        (
            "max_per_stage_descriptor_storage_images",
            "max_descriptor_set_storage_images",
            &[StorageImage, StorageTexelBuffer],
        ),
        ("max_per_stage_descriptor_input_attachments", "max_descriptor_set_input_attachments", &[InputAttachment]),
    ]
};

/// By the names of the fields of `support::VulkanLimits`.
#[derive(Default)]
pub struct Limits(Map<&'static str, u32>);
stored! { struct Limits { 0 } }

fn count(members: &[&Member], is_counted: impl Fn(&Member, DescriptorType) -> bool) -> u32 {
    let counted = members.iter().filter(|member| is_counted(member, DescriptorType::of(&member.descriptor)));
    counted.map(|member| member.count.descriptors()).fold(0, u32::saturating_add)
}

impl Limits {
    /// Those of a pipeline, or with `None` of the whole file.
    pub fn of(glue: &Glue, pipeline: Option<usize>) -> Self {
        let mut limits = Self::default();
        let members = glue.members(pipeline);
        limits.need("max_bound_descriptor_sets", glue.sets(pipeline).len() as u32);
        glue.pushed(pipeline).iter().for_each(|pushed| limits.need("max_push_constants_size", pushed.bytes.end));
        limits.add_layouts(&members);
        for (entry, used) in glue.stages(pipeline) {
            limits.add_stage(entry, used);
            let is_resource = |ty| !matches!(ty, DescriptorType::Sampler | DescriptorType::AccelerationStructure);
            let resources = count(&members, |it, ty| is_resource(ty) && it.visibility(Target::SpirV).has(entry.stage));
            let targets = if entry.stage == Stage::Fragment { used.counts.output_locations } else { 0 };
            limits.need("max_per_stage_resources", resources.saturating_add(targets));
        }
        limits
    }

    pub fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(name, &value)| self.need(name, value));
    }

    /// A constant expression.
    pub fn expression(&self) -> String {
        let mut text = String::from("support::VulkanLimits {\n");
        self.0.iter().for_each(|(name, value)| put!(text, "    {name}: {value},"));
        text + "    ..support::VulkanLimits::NONE\n}"
    }

    fn need(&mut self, name: &'static str, value: u32) {
        if value > 0 {
            let known = self.0.entry(name).or_insert(0);
            *known = value.max(*known);
        }
    }

    fn add_layouts(&mut self, members: &[&Member]) {
        let stages = members.iter().map(|member| member.visibility(Target::SpirV)).reduce(|all, more| all.union(more));
        for (per_stage, per_layout, types) in DESCRIPTOR_LIMITS {
            self.need(per_layout, count(members, |_, ty| types.contains(&ty)));
            for stage in stages.unwrap_or_default().iter() {
                self.need(
                    per_stage,
                    count(members, |it, ty| types.contains(&ty) && it.visibility(Target::SpirV).has(stage)),
                );
            }
        }
        let of_type = |wanted| count(members, |_, ty| ty == wanted);
        self.need("max_descriptor_set_uniform_buffers_dynamic", of_type(DescriptorType::UniformBufferDynamic));
        self.need("max_descriptor_set_storage_buffers_dynamic", of_type(DescriptorType::StorageBufferDynamic));
        for member in members {
            match member.descriptor {
                Descriptor::Uniform { size, .. } => self.need("max_uniform_buffer_range", size),
                Descriptor::Storage { stride, .. } => self.need("max_storage_buffer_range", stride),
                _ => {}
            }
        }
    }

    fn add_stage(&mut self, entry: &EntryPoint, used: &StageUse) {
        let counts = used.counts;
        let [x, y, z] = counts.workgroup_size;
        let layouts = entry.vertex_buffers.iter().map(|buffer| &buffer.layout);
        let offsets = layouts.clone().flat_map(|layout| &layout.attributes).map(|attribute| attribute.offset);
        let own = match entry.stage {
            Stage::Vertex => vec![
                ("max_vertex_input_bindings", entry.vertex_buffers.len() as u32),
                ("max_vertex_input_attributes", counts.input_locations),
                ("max_vertex_input_attribute_offset", offsets.max().unwrap_or(0)),
                ("max_vertex_input_binding_stride", layouts.map(|layout| layout.stride).max().unwrap_or(0)),
                ("max_vertex_output_components", counts.output_locations.saturating_mul(4)),
            ],
            Stage::Fragment => vec![
                ("max_fragment_input_components", counts.input_locations.saturating_mul(4)),
                ("max_fragment_output_attachments", counts.output_locations),
            ],
            Stage::Compute => vec![
                ("max_compute_work_group_size_x", x),
                ("max_compute_work_group_size_y", y),
                ("max_compute_work_group_size_z", z),
                ("max_compute_work_group_invocations", x.saturating_mul(y).saturating_mul(z)),
                ("max_compute_shared_memory_size", counts.workgroup_bytes),
            ],
            _ => Vec::new(),
        };
        own.into_iter().for_each(|(name, value)| self.need(name, value));
        self.need("max_clip_distances", counts.clip_distances);
        self.need("max_cull_distances", counts.cull_distances);
    }
}
