//! The `wgpu::Features` that a shader needs.

use slang_compiler::internal::base::{ImageFormat, Scalar, Set};
use slang_compiler::internal::ir::{Access, BufferKind, Stage, TypeKind};
use slang_compiler::internal::usage::{AtomicMemory, Feature, ResourceKind, StorageAccess};

use crate::emit::entry_points::Entry;
use crate::emit::shader::Compiled;
use crate::model::resources::{Count, Resource};

/// Storage textures beyond what every WebGPU device has need this.
const ADAPTER_FORMATS: &str = "TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES";

/// A constant expression.
pub fn required(compiled: &Compiled, entries: &[Entry]) -> String {
    let mut features = Set::<&str>::default();
    features.extend(compiled.requirements().features.iter().filter_map(for_code));

    let mut attributes = entries.iter().flat_map(|entry| &entry.vertex_buffers).flat_map(|buffer| &buffer.attributes);
    if attributes.any(|attribute| attribute.format.bits == 64) {
        features.insert("VERTEX_ATTRIBUTE_64BIT");
    }

    // A layout has every resource of its group, whether or not the code uses it.
    for resource in compiled.resources.groups.iter().flat_map(|group| &group.resources) {
        if let Some(ResourceKind::StorageTexture { format: Some(format), access, .. }) = resource.declared {
            features.extend(for_storage_texture(format, access).iter().copied());
        }
        if is_writable(resource) && resource.usage.stages.has(Stage::Vertex) {
            features.insert("VERTEX_WRITABLE_STORAGE");
        }
        if matches!(resource.count, Count::AtMost(_)) {
            features.insert("PARTIALLY_BOUND_BINDING_ARRAY");
        }
        if resource.count != Count::One {
            features.extend(for_array(resource).iter().copied());
        }
    }

    let named = features.iter().map(|feature| format!("wgpu::Features::{feature}"));
    named.reduce(|all, next| format!("{all}\n    .union({next})")).unwrap_or_else(|| "wgpu::Features::empty()".into())
}

fn for_code(feature: Feature) -> Option<&'static str> {
    Some(match feature {
        Feature::Scalar(Scalar::F16) => "SHADER_F16",
        Feature::Atomic { memory: AtomicMemory::Texture, .. } => "TEXTURE_ATOMIC",
        Feature::Waves => "SUBGROUP",
        Feature::WavesInVertexStage => "SUBGROUP_VERTEX",
        Feature::WaveBarrier => "SUBGROUP_BARRIER",
        Feature::ClipDistances => "CLIP_DISTANCES",
        Feature::DualSourceBlending => "DUAL_SOURCE_BLENDING",
        Feature::PrimitiveId => "PRIMITIVE_INDEX",
        Feature::Multiview => "MULTIVIEW",
        Feature::Barycentrics => "SHADER_BARYCENTRICS",
        Feature::MeshShading => "EXPERIMENTAL_MESH_SHADER",
        Feature::MeshPoints => "EXPERIMENTAL_MESH_SHADER_POINTS",
        Feature::RayQueries => "EXPERIMENTAL_RAY_QUERY",
        Feature::CooperativeMatrices => "EXPERIMENTAL_COOPERATIVE_MATRIX",
        Feature::PushConstants => "IMMEDIATES",
        Feature::Extension(name) => return for_enable(name.as_str()),
        // The WGSL makes wide integers, atomic floats and every layout from what all devices have.
        Feature::Scalar(_) | Feature::Atomic { .. } | Feature::Std430Uniforms | Feature::ScalarLayout => return None,
        // These come with features that are listed anyway.
        Feature::ResourceArrays | Feature::WaveExtendedTypes => return None,
        Feature::SpecializedWorkgroupSize | Feature::DeviceClock | Feature::WaveClock => return None,
    })
}

/// For the `enable` that a shader's own `__intrinsic_asm` asks for.
fn for_enable(name: &str) -> Option<&'static str> {
    Some(match name {
        "f16" => "SHADER_F16",
        "wgpu_int16" => "SHADER_I16",
        "wgpu_f64" => "SHADER_F64",
        "wgpu_ray_query" => "EXPERIMENTAL_RAY_QUERY",
        "wgpu_mesh_shader" => "EXPERIMENTAL_MESH_SHADER",
        _ => return None,
    })
}

fn for_storage_texture(format: ImageFormat, access: StorageAccess) -> &'static [&'static str] {
    use ImageFormat::*;
    let is_only_written = access == StorageAccess::Write;
    match format {
        R32Float | R32Sint | R32Uint => &[],
        Rgba8Unorm | Rgba8Snorm | Rgba8Sint | Rgba8Uint | Rgba16Float | Rgba16Sint | Rgba16Uint | Rg32Float
        | Rg32Sint | Rg32Uint | Rgba32Float | Rgba32Sint | Rgba32Uint
            if is_only_written =>
        {
            &[]
        }
        R16Unorm | R16Snorm | Rg16Unorm | Rg16Snorm | Rgba16Unorm | Rgba16Snorm => match is_only_written {
            true => &["TEXTURE_FORMAT_16BIT_NORM"],
            false => &["TEXTURE_FORMAT_16BIT_NORM", ADAPTER_FORMATS],
        },
        Bgra8Unorm => match is_only_written {
            true => &["BGRA8UNORM_STORAGE"],
            false => &["BGRA8UNORM_STORAGE", ADAPTER_FORMATS],
        },
        _ => &[ADAPTER_FORMATS],
    }
}

fn is_writable(resource: &Resource) -> bool {
    match resource.kind {
        TypeKind::Buffer(buffer) => buffer.access != Access::Read,
        TypeKind::Texture(texture) => texture.access != Access::Read,
        _ => false,
    }
}

/// naga decides for itself which indices are not uniform, so any array may need the feature for that.
fn for_array(resource: &Resource) -> &'static [&'static str] {
    const SAMPLED_INDEXING: &str = "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING";
    match resource.kind {
        TypeKind::Buffer(buffer) if buffer.kind == BufferKind::Constant => {
            &["BUFFER_BINDING_ARRAY", "UNIFORM_BUFFER_BINDING_ARRAYS"]
        }
        TypeKind::Buffer(_) => &["BUFFER_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY", SAMPLED_INDEXING],
        TypeKind::AccelerationStructure => &["ACCELERATION_STRUCTURE_BINDING_ARRAY"],
        _ if is_writable(resource) => {
            &["TEXTURE_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY", "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"]
        }
        _ => &["TEXTURE_BINDING_ARRAY", SAMPLED_INDEXING],
    }
}
