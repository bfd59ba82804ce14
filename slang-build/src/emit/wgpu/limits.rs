//! The `wgpu::Limits` that a pipeline needs, counted as wgpu counts them.

use slang_base::Map;
use slang_base::limits::{RELOADED_LOCATIONS, RELOADED_WORKGROUP_BYTES};
use slang_compiler::{Stage, Target};

use super::Version;
use crate::emit::link::Glue;
use crate::emit::put;
use crate::model::{Count, Descriptor, EntryPoint, Member, StageUse};
use crate::stored::stored;

/// WebGPU's defaults for two limits that depend on what the program does, and that are zero on the weakest device.
const STORAGE_BINDING_SIZE: u32 = 128 << 20;
const WORKGROUPS_PER_DIMENSION: u32 = 65_535;

/// Those that the weakest device has some of, and that only the shaders decide the need for.
const COUNTED: [&str; 14] = [
    "max_bind_groups",
    "max_bind_groups_plus_vertex_buffers",
    "max_bindings_per_bind_group",
    "max_dynamic_uniform_buffers_per_pipeline_layout",
    "max_sampled_textures_per_shader_stage",
    "max_samplers_per_shader_stage",
    "max_uniform_buffers_per_shader_stage",
    "max_buffers_and_acceleration_structures_per_shader_stage",
    "max_uniform_buffer_binding_size",
    "max_vertex_buffers",
    "max_vertex_attributes",
    "max_vertex_buffer_array_stride",
    "max_inter_stage_shader_variables",
    "max_color_attachments",
];

fn literal(version: Version, values: impl Iterator<Item = (&'static str, u32)>, base: &str) -> String {
    let mut text = String::from("wgpu::Limits {\n");
    for (name, value) in values.filter_map(|(name, value)| version.limit(name, value)) {
        put!(text, "    {name}: {value},");
    }
    format!("{text}    ..{base}\n}}")
}

/// The expression for `support::NO_LIMITS`.
pub fn none(version: Version) -> String {
    let zeros = COUNTED.into_iter().map(|name| (name, 0));
    literal(version, zeros, "wgpu::Limits::downlevel_webgl2_defaults()")
}

#[derive(Clone, Default)]
pub struct Limits {
    /// By the names of the latest version.
    values: Map<&'static str, u32>,
    has_meshes: bool,
    has_acceleration_structures: bool,
}
stored! { struct Limits { values, has_meshes, has_acceleration_structures } }

impl Limits {
    /// Those of a pipeline, or with `None` of the whole file.
    pub fn of(glue: &Glue, pipeline: Option<usize>) -> Self {
        let mut limits = Self::default();
        let members = glue.members(pipeline);
        let sets = glue.sets(pipeline).len() as u32;
        // The module is judged whole, with the groups of all its entry points.
        let in_code = glue.shader.interface.groups.iter().filter(|it| it.members.iter().any(|it| it.usage.is_used()));
        limits.need("max_bind_groups", in_code.map(|group| group.set + 1).fold(sets, u32::max));
        limits.need("max_bind_groups_plus_vertex_buffers", sets);
        limits.need("max_immediate_size", super::immediate_size(glue, pipeline));
        limits.add_layouts(&members);
        for stage in [Stage::Vertex, Stage::Fragment, Stage::Compute, Stage::Task, Stage::Mesh] {
            limits.add_bindings(&members, stage, 0);
        }
        for (entry, used) in glue.stages(pipeline) {
            limits.add_stage(entry, used);
            if glue.is_reloaded {
                limits.leave_room_for_edits(entry.stage);
            }
            if entry.stage == Stage::Vertex {
                let buffers = entry.vertex_buffers.len() as u32;
                limits.need("max_bind_groups_plus_vertex_buffers", sets + buffers);
                limits.add_bindings(&members, Stage::Vertex, buffers);
            }
        }
        limits
    }

    pub fn add(&mut self, other: &Self) {
        other.values.iter().for_each(|(name, &value)| self.need(name, value));
        self.has_meshes |= other.has_meshes;
        self.has_acceleration_structures |= other.has_acceleration_structures;
    }

    /// A constant expression.
    pub fn expression(&self, version: Version) -> String {
        // What a program builds and launches with these is its own affair, so it gets wgpu's advice.
        let meshes = if self.has_meshes { ".using_recommended_minimum_mesh_shader_values()" } else { "" };
        let rays = if self.has_acceleration_structures {
            ".using_minimum_supported_acceleration_structure_values()"
        } else {
            ""
        };
        let values = self.values.iter().map(|(&name, &value)| (name, value));
        literal(version, values, &format!("support::NO_LIMITS{meshes}{rays}"))
    }

    fn need(&mut self, name: &'static str, value: u32) {
        if value > 0 {
            let known = self.values.entry(name).or_insert(0);
            *known = value.max(*known);
        }
    }

    fn add_layouts(&mut self, members: &[&Member]) {
        let (mut dynamic_uniforms, mut dynamic_storage) = (0, 0);
        for member in members.iter().filter(|member| super::groups::is_bound(member)) {
            self.need("max_bindings_per_bind_group", member.binding.saturating_add(1));
            match member.descriptor {
                Descriptor::Uniform { size, is_dynamic, .. } => {
                    self.need("max_uniform_buffer_binding_size", size.next_multiple_of(16));
                    dynamic_uniforms += u32::from(is_dynamic);
                }
                Descriptor::Storage { is_dynamic, .. } => {
                    self.need("max_storage_buffer_binding_size", STORAGE_BINDING_SIZE);
                    dynamic_storage += u32::from(is_dynamic);
                }
                Descriptor::AccelerationStructure => self.has_acceleration_structures = true,
                _ => {}
            }
        }
        self.need("max_dynamic_uniform_buffers_per_pipeline_layout", dynamic_uniforms);
        self.need("max_dynamic_storage_buffers_per_pipeline_layout", dynamic_storage);
    }

    fn add_bindings(&mut self, members: &[&Member], stage: Stage, vertex_buffers: u32) {
        let count = |in_arrays: bool, is_counted: fn(&Descriptor) -> bool| {
            let visible =
                members.iter().filter(|it| super::groups::is_bound(it) && it.visibility(Target::Wgsl).has(stage));
            let counted = visible.filter(|it| (it.count != Count::One) == in_arrays && is_counted(&it.descriptor));
            counted.map(|member| member.count.descriptors()).fold(0, u32::saturating_add)
        };
        let is_sampler = |it: &Descriptor| matches!(it, Descriptor::Sampler { .. });
        let is_structure = |it: &Descriptor| matches!(it, Descriptor::AccelerationStructure);
        let uniforms = count(false, |it| matches!(it, Descriptor::Uniform { .. }));
        let storage = count(false, |it| matches!(it, Descriptor::Storage { .. }));
        let storage_textures = count(false, |it| matches!(it, Descriptor::StorageTexture { .. }));
        let structures = count(false, is_structure);
        let all = [
            ("max_uniform_buffers_per_shader_stage", uniforms),
            ("max_storage_buffers_per_shader_stage", storage),
            ("max_storage_textures_per_shader_stage", storage_textures),
            ("max_sampled_textures_per_shader_stage", count(false, |it| matches!(it, Descriptor::Texture { .. }))),
            ("max_samplers_per_shader_stage", count(false, is_sampler)),
            ("max_acceleration_structures_per_shader_stage", structures),
            (
                "max_buffers_and_acceleration_structures_per_shader_stage",
                uniforms + storage + structures + vertex_buffers,
            ),
            ("max_binding_array_elements_per_shader_stage", count(true, |_| true)),
            ("max_binding_array_sampler_elements_per_shader_stage", count(true, is_sampler)),
            ("max_binding_array_acceleration_structure_elements_per_shader_stage", count(true, is_structure)),
        ];
        all.into_iter().for_each(|(name, value)| self.need(name, value));
        let [buffers, textures] = match stage {
            Stage::Vertex => ["max_storage_buffers_in_vertex_stage", "max_storage_textures_in_vertex_stage"],
            Stage::Fragment => ["max_storage_buffers_in_fragment_stage", "max_storage_textures_in_fragment_stage"],
            _ => return,
        };
        self.need(buffers, storage);
        self.need(textures, storage_textures);
    }

    /// What hot reload admits with no regard to the old code.
    fn leave_room_for_edits(&mut self, stage: Stage) {
        // wgpu counts up to three system values among them.
        self.need("max_inter_stage_shader_variables", RELOADED_LOCATIONS + 3);
        if stage.has_workgroups() {
            self.need("max_compute_workgroup_storage_size", RELOADED_WORKGROUP_BYTES);
        }
        if matches!(stage, Stage::Task | Stage::Mesh) {
            self.need("max_task_payload_size", RELOADED_WORKGROUP_BYTES);
        }
    }

    fn add_stage(&mut self, entry: &EntryPoint, used: &StageUse) {
        let counts = used.counts;
        let [x, y, z] = counts.workgroup_size;
        let (threads, longest) = (x.saturating_mul(y).saturating_mul(z), x.max(y).max(z));
        let stride = entry.vertex_buffers.iter().map(|buffer| buffer.layout.stride).max().unwrap_or(0);
        let own = match entry.stage {
            Stage::Vertex => vec![
                ("max_vertex_buffers", entry.vertex_buffers.len() as u32),
                ("max_vertex_attributes", counts.input_locations),
                ("max_vertex_buffer_array_stride", stride),
                // wgpu takes one from this to get the last location, even if there is none.
                ("max_inter_stage_shader_variables", counts.output_locations.max(1) + used.system_locations),
            ],
            Stage::Fragment => vec![
                ("max_inter_stage_shader_variables", (counts.input_locations + used.system_locations).max(1)),
                ("max_color_attachments", counts.output_locations),
            ],
            Stage::Task => {
                vec![("max_task_invocations_per_workgroup", threads), ("max_task_invocations_per_dimension", longest)]
            }
            Stage::Mesh => vec![
                ("max_mesh_invocations_per_workgroup", threads),
                ("max_mesh_invocations_per_dimension", longest),
                ("max_mesh_output_vertices", counts.mesh_vertices),
                ("max_mesh_output_primitives", counts.mesh_primitives),
            ],
            _ => vec![
                ("max_compute_workgroup_size_x", x),
                ("max_compute_workgroup_size_y", y),
                ("max_compute_workgroup_size_z", z),
                ("max_compute_invocations_per_workgroup", threads),
                ("max_compute_workgroups_per_dimension", WORKGROUPS_PER_DIMENSION),
            ],
        };
        own.into_iter().for_each(|(name, value)| self.need(name, value));
        self.need(
            "max_compute_workgroup_storage_size",
            counts.workgroup_bytes.saturating_add(counts.mesh_output_bytes),
        );
        self.need("max_task_payload_size", counts.task_payload_bytes);
        self.has_meshes |= matches!(entry.stage, Stage::Task | Stage::Mesh);
    }
}
