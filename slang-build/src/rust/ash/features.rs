//! The Vulkan features and extensions that a shader needs, read from the head of its SPIR-V.

use slang_compiler::internal::base::Set;
use slang_compiler::internal::ir::layout::Rules;
use slang_compiler::internal::ir::{Access, Stage, TypeKind};

use crate::rust::entry_points::Entry;
use crate::rust::resources::Count;
use crate::rust::shader::Compiled;
use crate::rust::{Generator, put};

const OP_EXTENSION: u32 = 10;
const OP_CAPABILITY: u32 = 17;
const HEADER_WORDS: usize = 5;

/// A capability, and its feature in `support::VulkanFeatures`. Without a dot, the feature is an extension's.
const FEATURES: &[(u32, &str)] = &[
    (2, "core.geometry_shader"),
    (3, "core.tessellation_shader"),
    (9, "v12.shader_float16"),
    (10, "core.shader_float64"),
    (11, "core.shader_int64"),
    (12, "v12.shader_buffer_int64_atomics"),
    (22, "core.shader_int16"),
    (23, "core.shader_tessellation_and_geometry_point_size"),
    (24, "core.shader_tessellation_and_geometry_point_size"),
    (25, "core.shader_image_gather_extended"),
    (27, "core.shader_storage_image_multisample"),
    (28, "core.shader_uniform_buffer_array_dynamic_indexing"),
    (29, "core.shader_sampled_image_array_dynamic_indexing"),
    (30, "core.shader_storage_buffer_array_dynamic_indexing"),
    (31, "core.shader_storage_image_array_dynamic_indexing"),
    (32, "core.shader_clip_distance"),
    (33, "core.shader_cull_distance"),
    (34, "core.image_cube_array"),
    (35, "core.sample_rate_shading"),
    (39, "v12.shader_int8"),
    (41, "core.shader_resource_residency"),
    (42, "core.shader_resource_min_lod"),
    (45, "core.image_cube_array"),
    (52, "core.sample_rate_shading"),
    (55, "core.shader_storage_image_read_without_format"),
    (56, "core.shader_storage_image_write_without_format"),
    (57, "core.multi_viewport"),
    (69, "v12.shader_output_layer"),
    (70, "v12.shader_output_viewport_index"),
    (4422, "primitive_fragment_shading_rate"),
    (4427, "v11.shader_draw_parameters"),
    (4433, "v11.storage_buffer16_bit_access"),
    (4434, "v11.uniform_and_storage_buffer16_bit_access"),
    (4435, "v11.storage_push_constant16"),
    (4436, "v11.storage_input_output16"),
    (4439, "v11.multiview"),
    (4441, "v11.variable_pointers_storage_buffer"),
    (4442, "v11.variable_pointers"),
    (4448, "v12.storage_buffer8_bit_access"),
    (4449, "v12.uniform_and_storage_buffer8_bit_access"),
    (4450, "v12.storage_push_constant8"),
    (4472, "ray_query"),
    (4479, "ray_tracing_pipeline"),
    (5016, "shader_image_int64_atomics"),
    (5055, "shader_subgroup_clock"),
    (5283, "mesh_shader"),
    (5284, "fragment_shader_barycentric"),
    (5302, "v12.runtime_descriptor_array"),
    (5306, "v12.shader_uniform_buffer_array_non_uniform_indexing"),
    (5307, "v12.shader_sampled_image_array_non_uniform_indexing"),
    (5308, "v12.shader_storage_buffer_array_non_uniform_indexing"),
    (5309, "v12.shader_storage_image_array_non_uniform_indexing"),
    (5336, "ray_tracing_position_fetch"),
    (5345, "v12.vulkan_memory_model"),
    (5347, "v12.buffer_device_address"),
    (5378, "fragment_shader_pixel_interlock"),
    (5379, "v13.shader_demote_to_helper_invocation"),
    (5612, "shader_buffer_float32_atomic_min_max"),
    (6019, "v13.shader_integer_dot_product"),
    (6033, "shader_buffer_float32_atomic_add"),
];

/// The device extensions for a SPIR-V extension that Vulkan 1.3 has not taken in.
const EXTENSIONS: &[(&str, &[&str])] = &[
    (
        "SPV_KHR_ray_tracing",
        &["KHR_ray_tracing_pipeline", "KHR_acceleration_structure", "KHR_deferred_host_operations"],
    ),
    ("SPV_KHR_ray_query", &["KHR_ray_query", "KHR_acceleration_structure", "KHR_deferred_host_operations"]),
    ("SPV_KHR_ray_tracing_position_fetch", &["KHR_ray_tracing_position_fetch"]),
    ("SPV_KHR_fragment_shader_barycentric", &["KHR_fragment_shader_barycentric"]),
    ("SPV_KHR_fragment_shading_rate", &["KHR_fragment_shading_rate"]),
    ("SPV_KHR_shader_clock", &["KHR_shader_clock"]),
    ("SPV_KHR_compute_shader_derivatives", &["KHR_compute_shader_derivatives"]),
    ("SPV_KHR_maximal_reconvergence", &["KHR_shader_maximal_reconvergence"]),
    ("SPV_KHR_quad_control", &["KHR_shader_quad_control"]),
    ("SPV_KHR_subgroup_rotate", &["KHR_shader_subgroup_rotate"]),
    ("SPV_EXT_mesh_shader", &["EXT_mesh_shader"]),
    ("SPV_EXT_fragment_shader_interlock", &["EXT_fragment_shader_interlock"]),
    ("SPV_EXT_fragment_fully_covered", &["EXT_conservative_rasterization"]),
    ("SPV_EXT_fragment_invocation_density", &["EXT_fragment_density_map"]),
    ("SPV_EXT_shader_atomic_float_add", &["EXT_shader_atomic_float"]),
    ("SPV_EXT_shader_atomic_float_min_max", &["EXT_shader_atomic_float", "EXT_shader_atomic_float2"]),
    ("SPV_EXT_shader_image_int64", &["EXT_shader_image_atomic_int64"]),
    ("SPV_EXT_shader_invocation_reorder", &["EXT_ray_tracing_invocation_reorder"]),
    ("SPV_EXT_shader_64bit_indexing", &["EXT_shader_64bit_indexing"]),
    ("SPV_EXT_shader_subgroup_partitioned", &["EXT_shader_subgroup_partitioned"]),
    ("SPV_EXT_shader_stencil_export", &["EXT_shader_stencil_export"]),
    ("SPV_NV_ray_tracing_motion_blur", &["NV_ray_tracing_motion_blur"]),
    ("SPV_NV_shader_invocation_reorder", &["NV_ray_tracing_invocation_reorder"]),
    ("SPV_NV_shader_subgroup_partitioned", &["NV_shader_subgroup_partitioned"]),
];

/// The features that no capability stands for.
fn implied_features(compiled: &Compiled) -> Vec<&'static str> {
    let (module, mut features) = (compiled.module, Vec::new());
    features.extend((module.layouts.storage.rules == Rules::Scalar).then_some("v12.scalar_block_layout"));
    features.extend(module.entry_points.iter().any(|entry| entry.stage == Stage::Task).then_some("task_shader"));
    for resource in compiled.resources.groups.iter().flat_map(|group| &group.resources) {
        features.extend(matches!(resource.count, Count::AtMost(_)).then_some("v12.descriptor_binding_partially_bound"));
        features.extend((resource.kind == TypeKind::AccelerationStructure).then_some("acceleration_structure"));
        let stages = match resource.kind {
            TypeKind::Buffer(buffer) if buffer.access != Access::Read => resource.stages,
            TypeKind::Texture(texture) if texture.access != Access::Read => resource.stages,
            _ => 0,
        };
        let fragment = 1 << Stage::Fragment as u32;
        features.extend((stages & (fragment - 1) != 0).then_some("core.vertex_pipeline_stores_and_atomics"));
        features.extend((stages & fragment != 0).then_some("core.fragment_stores_and_atomics"));
    }
    features
}

impl Generator<'_> {
    pub(super) fn vulkan_requirements(&mut self, compiled: &Compiled, entries: &mut [Entry]) {
        let (mut features, mut extensions) = (Set::from_iter(implied_features(compiled)), Set::<&str>::default());
        let mut rest = compiled.artifact.words.get(HEADER_WORDS..).unwrap_or_default();
        while let Some(([first, operands @ ..], after)) =
            rest.first().and_then(|first| rest.split_at_checked((first >> 16) as usize))
        {
            match first & 0xffff {
                OP_CAPABILITY => {
                    features.extend(FEATURES.iter().filter(|(number, _)| operands == [*number]).map(|(_, name)| *name))
                }
                OP_EXTENSION => {
                    let name: String = operands
                        .iter()
                        .flat_map(|word| word.to_le_bytes())
                        .take_while(|&byte| byte != 0)
                        .map(char::from)
                        .collect();
                    extensions.extend(
                        EXTENSIONS.iter().filter(|(known, _)| *known == name).flat_map(|(_, needed)| *needed).copied(),
                    );
                }
                _ => break,
            }
            rest = after;
        }
        if features.contains("v12.buffer_device_address") {
            features.insert("v12.scalar_block_layout");
        }
        let extensions = extensions.iter().map(|name| format!("c\"VK_{name}\"")).collect::<Vec<_>>().join(", ");
        let names: Vec<_> = features.iter().filter_map(|feature| feature.rsplit('.').next()).collect();
        let lists = [
            (
                "VULKAN_EXTENSIONS",
                "&[&core::ffi::CStr]",
                "device extensions needed beyond Vulkan 1.3",
                format!("[{extensions}]"),
            ),
            ("VULKAN_FEATURES", "&[&str]", "features needed, by the names of ash's fields", format!("{names:?}")),
        ];
        for (name, ty, about, list) in lists {
            let key = self.define_own(name, |_, key| format!("/// The {about}.\npub const {key}: {ty} = &{list};"));
            entries.iter_mut().for_each(|entry| entry.add_requirement(name, ty, key));
        }
        self.define_own("enable_vulkan_features", |_, key| {
            let mut text = String::from("/// Turns on the features needed, apart from those of extensions.\n");
            put!(text, "pub fn {key}(features: &mut support::VulkanFeatures) {{");
            for feature in features.iter().filter(|feature| feature.contains('.')) {
                put!(text, "    features.{feature} = vk::TRUE;");
            }
            text + "}"
        });
    }
}
