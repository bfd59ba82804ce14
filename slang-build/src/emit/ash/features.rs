//! The Vulkan features and extensions that a shader needs.

use slang_compiler::internal::base::Set;
use slang_compiler::internal::ir::layout::Rules;
use slang_compiler::internal::ir::{Access, Scalar, Stage, TypeKind};
use slang_compiler::internal::usage::{AtomicKind, AtomicMemory, Capability, Feature, Preamble, Requirements};

use crate::emit::entry_points::Entry;
use crate::emit::shader::Compiled;
use crate::emit::{Generator, put};
use crate::model::resources::Count;

/// A field of one of Vulkan's feature structs, as ash names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DeviceFeature {
    /// Its struct in `support::VulkanFeatures`; `None` for an extension's.
    group: Option<&'static str>,
    name: &'static str,
}

const fn core(name: &'static str) -> DeviceFeature {
    DeviceFeature { group: Some("core"), name }
}

const fn v11(name: &'static str) -> DeviceFeature {
    DeviceFeature { group: Some("v11"), name }
}

const fn v12(name: &'static str) -> DeviceFeature {
    DeviceFeature { group: Some("v12"), name }
}

const fn v13(name: &'static str) -> DeviceFeature {
    DeviceFeature { group: Some("v13"), name }
}

const fn of_extension(name: &'static str) -> DeviceFeature {
    DeviceFeature { group: None, name }
}

/// `None` where Vulkan asks for no feature, or where the choice of one depends on more than the capability.
fn for_capability(capability: Capability) -> Option<DeviceFeature> {
    use Capability::*;
    Some(match capability {
        Geometry => core("geometry_shader"),
        Tessellation => core("tessellation_shader"),
        Float16 => v12("shader_float16"),
        Float64 => core("shader_float64"),
        Int8 => v12("shader_int8"),
        Int16 => core("shader_int16"),
        Int64 => core("shader_int64"),
        TessellationPointSize | GeometryPointSize => core("shader_tessellation_and_geometry_point_size"),
        ImageGatherExtended => core("shader_image_gather_extended"),
        StorageImageMultisample | ImageMSArray => core("shader_storage_image_multisample"),
        ClipDistance => core("shader_clip_distance"),
        CullDistance => core("shader_cull_distance"),
        ImageCubeArray | SampledCubeArray => core("image_cube_array"),
        SampleRateShading | InterpolationFunction => core("sample_rate_shading"),
        SparseResidency => core("shader_resource_residency"),
        MinLod => core("shader_resource_min_lod"),
        StorageImageReadWithoutFormat => core("shader_storage_image_read_without_format"),
        StorageImageWriteWithoutFormat => core("shader_storage_image_write_without_format"),
        MultiViewport => core("multi_viewport"),
        ShaderLayer => v12("shader_output_layer"),
        ShaderViewportIndex => v12("shader_output_viewport_index"),
        DrawParameters => v11("shader_draw_parameters"),
        MultiView => v11("multiview"),

        StorageBuffer16BitAccess => v11("storage_buffer16_bit_access"),
        UniformAndStorageBuffer16BitAccess => v11("uniform_and_storage_buffer16_bit_access"),
        StoragePushConstant16 => v11("storage_push_constant16"),
        StorageInputOutput16 => v11("storage_input_output16"),
        StorageBuffer8BitAccess => v12("storage_buffer8_bit_access"),
        UniformAndStorageBuffer8BitAccess => v12("uniform_and_storage_buffer8_bit_access"),
        StoragePushConstant8 => v12("storage_push_constant8"),
        VariablePointersStorageBuffer => v11("variable_pointers_storage_buffer"),
        VariablePointers => v11("variable_pointers"),
        PhysicalStorageBufferAddresses => v12("buffer_device_address"),
        VulkanMemoryModel => v12("vulkan_memory_model"),
        VulkanMemoryModelDeviceScope => v12("vulkan_memory_model_device_scope"),

        RuntimeDescriptorArray => v12("runtime_descriptor_array"),
        UniformBufferArrayDynamicIndexing => core("shader_uniform_buffer_array_dynamic_indexing"),
        SampledImageArrayDynamicIndexing => core("shader_sampled_image_array_dynamic_indexing"),
        StorageBufferArrayDynamicIndexing => core("shader_storage_buffer_array_dynamic_indexing"),
        StorageImageArrayDynamicIndexing => core("shader_storage_image_array_dynamic_indexing"),
        InputAttachmentArrayDynamicIndexing => v12("shader_input_attachment_array_dynamic_indexing"),
        UniformTexelBufferArrayDynamicIndexing => v12("shader_uniform_texel_buffer_array_dynamic_indexing"),
        StorageTexelBufferArrayDynamicIndexing => v12("shader_storage_texel_buffer_array_dynamic_indexing"),
        UniformBufferArrayNonUniformIndexing => v12("shader_uniform_buffer_array_non_uniform_indexing"),
        SampledImageArrayNonUniformIndexing => v12("shader_sampled_image_array_non_uniform_indexing"),
        StorageBufferArrayNonUniformIndexing => v12("shader_storage_buffer_array_non_uniform_indexing"),
        StorageImageArrayNonUniformIndexing => v12("shader_storage_image_array_non_uniform_indexing"),
        InputAttachmentArrayNonUniformIndexing => v12("shader_input_attachment_array_non_uniform_indexing"),
        UniformTexelBufferArrayNonUniformIndexing => v12("shader_uniform_texel_buffer_array_non_uniform_indexing"),
        StorageTexelBufferArrayNonUniformIndexing => v12("shader_storage_texel_buffer_array_non_uniform_indexing"),

        DemoteToHelperInvocation => v13("shader_demote_to_helper_invocation"),
        DotProduct | DotProductInputAll | DotProductInput4x8Bit | DotProductInput4x8BitPacked => {
            v13("shader_integer_dot_product")
        }

        RayQueryKHR => of_extension("ray_query"),
        RayTracingKHR => of_extension("ray_tracing_pipeline"),
        RayTraversalPrimitiveCullingKHR => of_extension("ray_traversal_primitive_culling"),
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => of_extension("ray_tracing_position_fetch"),
        RayTracingMotionBlurNV => of_extension("ray_tracing_motion_blur"),
        RayCullMaskKHR => of_extension("ray_tracing_maintenance1"),
        ShaderInvocationReorderEXT | ShaderInvocationReorderNV => of_extension("ray_tracing_invocation_reorder"),
        RayTracingSpheresGeometryNV => of_extension("spheres"),
        RayTracingLinearSweptSpheresGeometryNV => of_extension("linear_swept_spheres"),
        RayTracingClusterAccelerationStructureNV => of_extension("cluster_acceleration_structure"),
        MeshShadingEXT => of_extension("mesh_shader"),
        FragmentShadingRateKHR => of_extension("primitive_fragment_shading_rate"),
        FragmentBarycentricKHR => of_extension("fragment_shader_barycentric"),
        FragmentDensityEXT => of_extension("fragment_density_map"),
        FragmentShaderPixelInterlockEXT => of_extension("fragment_shader_pixel_interlock"),
        FragmentShaderSampleInterlockEXT => of_extension("fragment_shader_sample_interlock"),
        ComputeDerivativeGroupQuadsKHR => of_extension("compute_derivative_group_quads"),
        ComputeDerivativeGroupLinearKHR => of_extension("compute_derivative_group_linear"),
        QuadControlKHR => of_extension("shader_quad_control"),
        GroupNonUniformRotateKHR => of_extension("shader_subgroup_rotate"),
        Int64ImageEXT => of_extension("shader_image_int64_atomics"),
        AtomicFloat16VectorNV => of_extension("shader_float16_vector_atomics"),
        ImageFootprintNV => of_extension("image_footprint"),
        Shader64BitIndexingEXT => of_extension("shader64_bit_indexing"),
        _ => return None,
    })
}

/// The device extensions for a SPIR-V extension that Vulkan 1.3 has not taken in.
fn for_extension(name: &str) -> &'static [&'static str] {
    match name {
        "SPV_KHR_ray_tracing" => {
            &["KHR_ray_tracing_pipeline", "KHR_acceleration_structure", "KHR_deferred_host_operations"]
        }
        "SPV_KHR_ray_query" => &["KHR_ray_query", "KHR_acceleration_structure", "KHR_deferred_host_operations"],
        "SPV_KHR_ray_tracing_position_fetch" => &["KHR_ray_tracing_position_fetch"],
        "SPV_KHR_ray_cull_mask" => &["KHR_ray_tracing_maintenance1"],
        "SPV_KHR_fragment_shader_barycentric" => &["KHR_fragment_shader_barycentric"],
        "SPV_KHR_fragment_shading_rate" => &["KHR_fragment_shading_rate"],
        "SPV_KHR_shader_clock" => &["KHR_shader_clock"],
        "SPV_KHR_compute_shader_derivatives" => &["KHR_compute_shader_derivatives"],
        "SPV_KHR_maximal_reconvergence" => &["KHR_shader_maximal_reconvergence"],
        "SPV_KHR_quad_control" => &["KHR_shader_quad_control", "KHR_shader_maximal_reconvergence"],
        "SPV_KHR_subgroup_rotate" => &["KHR_shader_subgroup_rotate"],
        "SPV_KHR_abort" => &["KHR_shader_abort"],
        "SPV_EXT_mesh_shader" => &["EXT_mesh_shader"],
        "SPV_EXT_fragment_shader_interlock" => &["EXT_fragment_shader_interlock"],
        "SPV_EXT_fragment_fully_covered" => &["EXT_conservative_rasterization"],
        "SPV_EXT_fragment_invocation_density" => &["EXT_fragment_density_map"],
        "SPV_EXT_shader_atomic_float_add" => &["EXT_shader_atomic_float"],
        "SPV_EXT_shader_atomic_float16_add" | "SPV_EXT_shader_atomic_float_min_max" => FLOAT_ATOMICS_2,
        "SPV_EXT_shader_image_int64" => &["EXT_shader_image_atomic_int64"],
        "SPV_EXT_shader_invocation_reorder" => &["EXT_ray_tracing_invocation_reorder"],
        "SPV_EXT_shader_64bit_indexing" => &["EXT_shader_64bit_indexing"],
        "SPV_EXT_shader_subgroup_partitioned" => &["EXT_shader_subgroup_partitioned"],
        "SPV_EXT_shader_stencil_export" => &["EXT_shader_stencil_export"],
        "SPV_EXT_shader_viewport_index_layer" => &["EXT_shader_viewport_index_layer"],
        "SPV_NV_ray_tracing_motion_blur" => &["NV_ray_tracing_motion_blur"],
        "SPV_NV_shader_invocation_reorder" => &["NV_ray_tracing_invocation_reorder"],
        "SPV_NV_shader_subgroup_partitioned" => &["NV_shader_subgroup_partitioned"],
        "SPV_NV_shader_atomic_fp16_vector" => &["NV_shader_atomic_float16_vector"],
        "SPV_NV_shader_image_footprint" => &["NV_shader_image_footprint"],
        "SPV_NV_linear_swept_spheres" => &["NV_ray_tracing_linear_swept_spheres"],
        "SPV_NV_cluster_acceleration_structure" => &["NV_cluster_acceleration_structure"],
        _ => &[],
    }
}

const FLOAT_ATOMICS: &[&str] = &["EXT_shader_atomic_float"];
const FLOAT_ATOMICS_2: &[&str] = &["EXT_shader_atomic_float", "EXT_shader_atomic_float2"];

/// Vulkan has a feature for each type, memory and class of operation. `None` for 32-bit integers, which need none.
fn for_atomic(scalar: Scalar, memory: AtomicMemory, kind: AtomicKind) -> Option<DeviceFeature> {
    use AtomicMemory::{Buffer, Texture, Workgroup};
    let [exchange, add, min_max] = match (scalar, memory) {
        (Scalar::I64 | Scalar::U64, Buffer) => return Some(v12("shader_buffer_int64_atomics")),
        (Scalar::I64 | Scalar::U64, Workgroup) => return Some(v12("shader_shared_int64_atomics")),
        (Scalar::I64 | Scalar::U64, Texture) => return Some(of_extension("shader_image_int64_atomics")),
        (Scalar::F16, Buffer) => [
            "shader_buffer_float16_atomics",
            "shader_buffer_float16_atomic_add",
            "shader_buffer_float16_atomic_min_max",
        ],
        (Scalar::F32, Buffer) => [
            "shader_buffer_float32_atomics",
            "shader_buffer_float32_atomic_add",
            "shader_buffer_float32_atomic_min_max",
        ],
        (Scalar::F64, Buffer) => [
            "shader_buffer_float64_atomics",
            "shader_buffer_float64_atomic_add",
            "shader_buffer_float64_atomic_min_max",
        ],
        (Scalar::F16, Workgroup) => [
            "shader_shared_float16_atomics",
            "shader_shared_float16_atomic_add",
            "shader_shared_float16_atomic_min_max",
        ],
        (Scalar::F32, Workgroup) => [
            "shader_shared_float32_atomics",
            "shader_shared_float32_atomic_add",
            "shader_shared_float32_atomic_min_max",
        ],
        (Scalar::F64, Workgroup) => [
            "shader_shared_float64_atomics",
            "shader_shared_float64_atomic_add",
            "shader_shared_float64_atomic_min_max",
        ],
        (Scalar::F32, Texture) => {
            ["shader_image_float32_atomics", "shader_image_float32_atomic_add", "shader_image_float32_atomic_min_max"]
        }
        _ => return None,
    };
    Some(of_extension(match kind {
        AtomicKind::Exchange | AtomicKind::Bitwise => exchange,
        AtomicKind::Add => add,
        AtomicKind::MinMax => min_max,
    }))
}

#[derive(Default)]
struct DeviceNeeds {
    features: Set<DeviceFeature>,
    /// Without `VK_`.
    extensions: Set<&'static str>,
}

impl DeviceNeeds {
    fn of(compiled: &Compiled) -> Self {
        let mut needs = Self::default();
        needs.add_layouts(compiled);
        needs.add_code(compiled.requirements());
        needs
    }

    fn add_code(&mut self, requirements: &Requirements) {
        let Preamble::SpirV { capabilities, extensions, .. } = &requirements.preamble else { return };
        self.features.extend(capabilities.iter().filter_map(|&capability| for_capability(capability)));
        self.extensions.extend(extensions.iter().flat_map(|name| for_extension(name)).copied());
        if self.extensions.contains("KHR_shader_maximal_reconvergence") {
            self.features.insert(of_extension("shader_maximal_reconvergence"));
        }
        requirements.features.iter().for_each(|feature| self.add_feature(feature));
        self.add_spelled_atomics(capabilities, requirements);
    }

    /// Adds what no capability tells.
    fn add_feature(&mut self, feature: Feature) {
        let needed = match feature {
            Feature::Atomic { scalar, memory, kind } => return self.add_atomic(scalar, memory, kind),
            Feature::WaveExtendedTypes => v12("shader_subgroup_extended_types"),
            Feature::Std430Uniforms => v12("uniform_buffer_standard_layout"),
            Feature::ScalarLayout => v12("scalar_block_layout"),
            Feature::SpecializedWorkgroupSize => v13("maintenance4"),
            Feature::DualSourceBlending => core("dual_src_blend"),
            Feature::DeviceClock => of_extension("shader_device_clock"),
            Feature::WaveClock => of_extension("shader_subgroup_clock"),
            _ => return,
        };
        self.features.insert(needed);
    }

    fn add_atomic(&mut self, scalar: Scalar, memory: AtomicMemory, kind: AtomicKind) {
        self.features.extend(for_atomic(scalar, memory, kind));
        if scalar.is_float() {
            let is_later = scalar == Scalar::F16 || kind == AtomicKind::MinMax;
            self.extensions.extend(if is_later { FLOAT_ATOMICS_2 } else { FLOAT_ATOMICS }.iter().copied());
        }
    }

    /// An atomic in a `spirv_asm` block shows only by its capability, which names no memory. A buffer is assumed.
    fn add_spelled_atomics(&mut self, capabilities: &[Capability], requirements: &Requirements) {
        for capability in capabilities {
            let (wanted, kind) = match capability {
                Capability::Int64Atomics => (Scalar::U64, AtomicKind::Add),
                Capability::AtomicFloat16AddEXT => (Scalar::F16, AtomicKind::Add),
                Capability::AtomicFloat32AddEXT => (Scalar::F32, AtomicKind::Add),
                Capability::AtomicFloat64AddEXT => (Scalar::F64, AtomicKind::Add),
                Capability::AtomicFloat16MinMaxEXT => (Scalar::F16, AtomicKind::MinMax),
                Capability::AtomicFloat32MinMaxEXT => (Scalar::F32, AtomicKind::MinMax),
                Capability::AtomicFloat64MinMaxEXT => (Scalar::F64, AtomicKind::MinMax),
                _ => continue,
            };
            let explains = |feature| match feature {
                Feature::Atomic { scalar, .. } if wanted == Scalar::U64 => matches!(scalar, Scalar::I64 | Scalar::U64),
                Feature::Atomic { scalar, kind: own, .. } => scalar == wanted && own == kind,
                _ => false,
            };
            if !requirements.features.iter().any(explains) {
                self.add_atomic(wanted, AtomicMemory::Buffer, kind);
            }
        }
    }

    /// Adds what the stages and the set layouts need, which have every resource, used or not.
    fn add_layouts(&mut self, compiled: &Compiled) {
        let module = compiled.module;
        // An edit that is reloaded may start to use any buffer.
        if module.layouts.storage.rules == Rules::Scalar {
            self.features.insert(v12("scalar_block_layout"));
        }
        if module.entry_points.iter().any(|entry| entry.stage == Stage::Task) {
            self.features.insert(of_extension("task_shader"));
        }
        for resource in compiled.resources.groups.iter().flat_map(|group| &group.resources) {
            if matches!(resource.count, Count::AtMost(_)) {
                self.features.insert(v12("descriptor_binding_partially_bound"));
            }
            let access = match resource.kind {
                TypeKind::Buffer(buffer) => buffer.access,
                TypeKind::Texture(texture) => texture.access,
                TypeKind::AccelerationStructure => {
                    self.features.insert(of_extension("acceleration_structure"));
                    self.extensions.extend(["KHR_acceleration_structure", "KHR_deferred_host_operations"]);
                    continue;
                }
                _ => continue,
            };
            // Vulkan goes by the declaration, and not by whether the stage writes.
            let is_writable_in = |stage| access != Access::Read && resource.usage.stages.has(stage);
            if [Stage::Vertex, Stage::Hull, Stage::Domain, Stage::Geometry].into_iter().any(is_writable_in) {
                self.features.insert(core("vertex_pipeline_stores_and_atomics"));
            }
            if is_writable_in(Stage::Fragment) {
                self.features.insert(core("fragment_stores_and_atomics"));
            }
        }
    }
}

impl Generator<'_> {
    pub(super) fn vulkan_requirements(&mut self, compiled: &Compiled, entries: &mut [Entry]) {
        let DeviceNeeds { features, extensions } = DeviceNeeds::of(compiled);
        let extensions = extensions.iter().map(|name| format!("c\"VK_{name}\"")).collect::<Vec<_>>().join(", ");
        let names: Vec<_> = features.iter().map(|feature| feature.name).collect();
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
            for feature in features.iter() {
                if let Some(group) = feature.group {
                    put!(text, "    features.{group}.{} = vk::TRUE;", feature.name);
                }
            }
            text + "}"
        });
    }
}
