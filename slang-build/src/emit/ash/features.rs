//! The Vulkan features and extensions that a shader needs.

use slang_base::Set;
use slang_base::lists::*;
use slang_compiler::Stage;
use slang_compiler::reflect::{AtomicKind, AtomicMemory, Capability, Feature, Scalar};

use crate::emit::link::Glue;
use crate::emit::put;
use crate::model::{Descriptor, Needs};
use crate::stored::stored;

/// Where ash has a feature.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Home {
    /// This field of `support::VulkanFeatures`.
    Core(&'static str),
    /// The struct whose name is `PhysicalDevice` and then this.
    Extension(&'static str),
    /// It is newer than ash.
    Unknown,
}
stored! { enum Home { Core(field), Extension(name), Unknown } }

/// A field of one of Vulkan's feature structs, as ash names it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DeviceFeature {
    home: Home,
    name: &'static str,
}
stored! { struct DeviceFeature { home, name } }

impl DeviceFeature {
    fn literal(&self) -> String {
        format!("{:?}", self.name)
    }
}

const fn core(name: &'static str) -> DeviceFeature {
    DeviceFeature { home: Home::Core("core"), name }
}

const fn v11(name: &'static str) -> DeviceFeature {
    DeviceFeature { home: Home::Core("v11"), name }
}

const fn v12(name: &'static str) -> DeviceFeature {
    DeviceFeature { home: Home::Core("v12"), name }
}

const fn v13(name: &'static str) -> DeviceFeature {
    DeviceFeature { home: Home::Core("v13"), name }
}

const fn of_extension(home: &'static str, name: &'static str) -> DeviceFeature {
    DeviceFeature { home: Home::Extension(home), name }
}

const fn newer_than_ash(name: &'static str) -> DeviceFeature {
    DeviceFeature { home: Home::Unknown, name }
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

        RayQueryKHR => of_extension("RayQueryFeaturesKHR", "ray_query"),
        RayTracingKHR => of_extension("RayTracingPipelineFeaturesKHR", "ray_tracing_pipeline"),
        RayTraversalPrimitiveCullingKHR => {
            of_extension("RayTracingPipelineFeaturesKHR", "ray_traversal_primitive_culling")
        }
        RayTracingPositionFetchKHR | RayQueryPositionFetchKHR => {
            of_extension("RayTracingPositionFetchFeaturesKHR", "ray_tracing_position_fetch")
        }
        RayTracingMotionBlurNV => of_extension("RayTracingMotionBlurFeaturesNV", "ray_tracing_motion_blur"),
        RayCullMaskKHR => of_extension("RayTracingMaintenance1FeaturesKHR", "ray_tracing_maintenance1"),
        ShaderInvocationReorderNV => {
            of_extension("RayTracingInvocationReorderFeaturesNV", "ray_tracing_invocation_reorder")
        }
        ShaderInvocationReorderEXT => newer_than_ash("ray_tracing_invocation_reorder"),
        RayTracingSpheresGeometryNV => newer_than_ash("spheres"),
        RayTracingLinearSweptSpheresGeometryNV => newer_than_ash("linear_swept_spheres"),
        RayTracingClusterAccelerationStructureNV => newer_than_ash("cluster_acceleration_structure"),
        MeshShadingEXT => of_extension("MeshShaderFeaturesEXT", "mesh_shader"),
        FragmentShadingRateKHR => of_extension("FragmentShadingRateFeaturesKHR", "primitive_fragment_shading_rate"),
        FragmentBarycentricKHR => of_extension("FragmentShaderBarycentricFeaturesKHR", "fragment_shader_barycentric"),
        FragmentDensityEXT => of_extension("FragmentDensityMapFeaturesEXT", "fragment_density_map"),
        FragmentShaderPixelInterlockEXT => {
            of_extension("FragmentShaderInterlockFeaturesEXT", "fragment_shader_pixel_interlock")
        }
        FragmentShaderSampleInterlockEXT => {
            of_extension("FragmentShaderInterlockFeaturesEXT", "fragment_shader_sample_interlock")
        }
        ComputeDerivativeGroupQuadsKHR => {
            of_extension("ComputeShaderDerivativesFeaturesNV", "compute_derivative_group_quads")
        }
        ComputeDerivativeGroupLinearKHR => {
            of_extension("ComputeShaderDerivativesFeaturesNV", "compute_derivative_group_linear")
        }
        QuadControlKHR => of_extension("ShaderQuadControlFeaturesKHR", "shader_quad_control"),
        GroupNonUniformRotateKHR => of_extension("ShaderSubgroupRotateFeaturesKHR", "shader_subgroup_rotate"),
        Int64ImageEXT => of_extension("ShaderImageAtomicInt64FeaturesEXT", "shader_image_int64_atomics"),
        AtomicFloat16VectorNV => of_extension("ShaderAtomicFloat16VectorFeaturesNV", "shader_float16_vector_atomics"),
        ImageFootprintNV => of_extension("ShaderImageFootprintFeaturesNV", "image_footprint"),
        DescriptorHeapEXT => newer_than_ash("descriptor_heap"),
        Shader64BitIndexingEXT => newer_than_ash("shader64_bit_indexing"),

        CooperativeMatrixKHR => of_extension("CooperativeMatrixFeaturesKHR", "cooperative_matrix"),
        CooperativeVectorNV => newer_than_ash("cooperative_vector"),
        CooperativeVectorTrainingNV => newer_than_ash("cooperative_vector_training"),
        CooperativeMatrixReductionsNV => newer_than_ash("cooperative_matrix_reductions"),
        CooperativeMatrixConversionsNV => newer_than_ash("cooperative_matrix_conversions"),
        CooperativeMatrixPerElementOperationsNV => newer_than_ash("cooperative_matrix_per_element_operations"),
        CooperativeMatrixTensorAddressingNV => newer_than_ash("cooperative_matrix_tensor_addressing"),
        CooperativeMatrixBlockLoadsNV => newer_than_ash("cooperative_matrix_block_loads"),
        BFloat16TypeKHR => newer_than_ash("shader_b_float16_type"),
        BFloat16CooperativeMatrixKHR => newer_than_ash("shader_b_float16_cooperative_matrix"),
        Float8EXT => newer_than_ash("shader_float8"),
        Float8CooperativeMatrixEXT => newer_than_ash("shader_float8_cooperative_matrix"),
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
        "SPV_KHR_cooperative_matrix" => &["KHR_cooperative_matrix"],
        "SPV_KHR_bfloat16" => &["KHR_shader_bfloat16"],
        "SPV_EXT_descriptor_heap" => &["EXT_descriptor_heap"],
        "SPV_EXT_float8" => &["EXT_shader_float8"],
        "SPV_NV_cooperative_vector" => &["NV_cooperative_vector"],
        "SPV_NV_cooperative_matrix2" | "SPV_NV_tensor_addressing" => {
            &["NV_cooperative_matrix2", "KHR_cooperative_matrix"]
        }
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
        (Scalar::I64 | Scalar::U64, Texture) => {
            return Some(of_extension("ShaderImageAtomicInt64FeaturesEXT", "shader_image_int64_atomics"));
        }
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
    let home = if is_later_float_atomic(scalar, kind) {
        "ShaderAtomicFloat2FeaturesEXT"
    } else {
        "ShaderAtomicFloatFeaturesEXT"
    };
    Some(of_extension(
        home,
        match kind {
            AtomicKind::Exchange | AtomicKind::Bitwise => exchange,
            AtomicKind::Add => add,
            AtomicKind::MinMax => min_max,
        },
    ))
}

fn is_later_float_atomic(scalar: Scalar, kind: AtomicKind) -> bool {
    scalar == Scalar::F16 || kind == AtomicKind::MinMax
}

#[derive(Default)]
pub struct DeviceFeatures {
    features: Set<DeviceFeature>,
    /// Without `VK_`.
    extensions: Set<&'static str>,
    pub has_vertex_waves: bool,
}
stored! { struct DeviceFeatures { features, extensions, has_vertex_waves } }

impl DeviceFeatures {
    /// Those of a pipeline, or with `None` of the whole file.
    pub fn of(glue: &Glue, pipeline: Option<usize>) -> Self {
        let mut needs = Self::default();
        needs.add_code(&glue.shader.interface.needs);
        needs.add_layouts(glue, pipeline);
        needs.add_stages(glue, pipeline);
        needs
    }

    pub fn add(&mut self, other: &Self) {
        self.features.extend(other.features.iter().copied());
        self.extensions.extend(other.extensions.iter().copied());
        self.has_vertex_waves |= other.has_vertex_waves;
    }

    /// The literals of the extensions' names, with commas between.
    pub fn extensions(&self) -> String {
        self.extensions.iter().mapped(|name| format!("c\"VK_{name}\"")).join(", ")
    }

    /// The same of the features.
    pub fn names(&self) -> String {
        self.features.iter().mapped(DeviceFeature::literal).join(", ")
    }

    /// The same, of those that ash has no field for.
    pub fn unknown_names(&self) -> String {
        self.features.iter().filter_mapped(|it| (it.home == Home::Unknown).then(|| it.literal())).join(", ")
    }

    /// Statements that turn on the core features in `features`, a `support::VulkanFeatures`.
    pub fn enable_core(&self, features: &str) -> String {
        let mut text = String::new();
        for DeviceFeature { home, name } in self.features.iter() {
            if let Home::Core(group) = home {
                put!(text, "{features}.{group}.{name} = vk::TRUE;");
            }
        }
        text
    }

    /// Statements that turn on all features in `request`, a `support::VulkanDeviceRequest`.
    pub fn enable(&self, request: &str) -> String {
        let mut text = self.enable_core(&format!("{request}.features"));
        for DeviceFeature { home, name } in self.features.iter() {
            if let Home::Extension(ty) = home {
                put!(text, "{request}.extension_features::<vk::PhysicalDevice{ty}<'static>>().{name} = vk::TRUE;");
            }
        }
        text
    }

    /// Vulkan judges a module whole, whichever entry point is then used.
    fn add_code(&mut self, needs: &Needs) {
        self.features.extend(needs.capabilities.iter().filter_map(|&capability| for_capability(capability)));
        self.extensions.extend(needs.extensions.iter().flat_map(|name| for_extension(name)).copied());
        if self.extensions.contains("KHR_shader_maximal_reconvergence") {
            self.features.insert(of_extension("ShaderMaximalReconvergenceFeaturesKHR", "shader_maximal_reconvergence"));
        }
        // Beside the features of Vulkan 1.2, the extension is valid only with both of these.
        if self.extensions.contains("EXT_shader_viewport_index_layer") {
            self.features.extend([v12("shader_output_layer"), v12("shader_output_viewport_index")]);
        }
        self.has_vertex_waves |= needs.features.contains(&Feature::WavesInVertexStage);
        needs.features.iter().for_each(|&feature| self.add_feature(feature));
        self.add_spelled_atomics(needs);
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
            Feature::DeviceClock => of_extension("ShaderClockFeaturesKHR", "shader_device_clock"),
            Feature::WaveClock => of_extension("ShaderClockFeaturesKHR", "shader_subgroup_clock"),
            _ => return,
        };
        self.features.insert(needed);
    }

    fn add_atomic(&mut self, scalar: Scalar, memory: AtomicMemory, kind: AtomicKind) {
        self.features.extend(for_atomic(scalar, memory, kind));
        if scalar.is_float() {
            let is_later = is_later_float_atomic(scalar, kind);
            self.extensions.extend(if is_later { FLOAT_ATOMICS_2 } else { FLOAT_ATOMICS }.iter().copied());
        }
    }

    /// An atomic in a `spirv_asm` block shows only by its capability, which names no memory. A buffer is assumed.
    fn add_spelled_atomics(&mut self, needs: &Needs) {
        for capability in &needs.capabilities {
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
            if !needs.features.iter().copied().any(explains) {
                self.add_atomic(wanted, AtomicMemory::Buffer, kind);
            }
        }
    }

    /// Adds what the set layouts need, whether or not the stages use all that is in them.
    fn add_layouts(&mut self, glue: &Glue, pipeline: Option<usize>) {
        for member in glue.members(pipeline) {
            if member.count.is_unbounded() {
                self.features.insert(v12("descriptor_binding_partially_bound"));
            }
            if member.descriptor == Descriptor::AccelerationStructure {
                self.features.insert(of_extension("AccelerationStructureFeaturesKHR", "acceleration_structure"));
                self.extensions.extend(["KHR_acceleration_structure", "KHR_deferred_host_operations"]);
            }
        }
    }

    fn add_stages(&mut self, glue: &Glue, pipeline: Option<usize>) {
        let interface = glue.shader.interface;
        let pipelines =
            interface.pipelines.iter().enumerate().filter(|(index, _)| pipeline.is_none_or(|it| it == *index));
        if pipelines.any(|(_, own)| own.drops_components) {
            self.features.insert(v13("maintenance4"));
        }
        for (entry, used) in glue.stages(pipeline) {
            let members = interface.groups.iter().flat_map(|group| &group.members);
            // Vulkan goes by the declaration, and not by whether the stage writes.
            let may_write =
                members.zip(used.uses.iter().flatten()).any(|(it, own)| own.is_used() && it.descriptor.is_writable());
            self.features.extend(match entry.stage {
                Stage::Task => Some(of_extension("MeshShaderFeaturesEXT", "task_shader")),
                Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if may_write => {
                    Some(core("vertex_pipeline_stores_and_atomics"))
                }
                Stage::Fragment if may_write => Some(core("fragment_stores_and_atomics")),
                _ => None,
            });
        }
    }
}
