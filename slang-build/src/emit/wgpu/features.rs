//! The `wgpu::Features` that a pipeline needs, by the names of the latest version.

use slang_base::Set;
use slang_compiler::reflect::{AtomicMemory, Feature, ImageFormat, Scalar};
use slang_compiler::{Stage, Target};

use super::Version;
use crate::emit::link::Glue;
use crate::model::{Count, Descriptor, Family, Interface, Linkage, Member};

/// Storage textures beyond what every WebGPU device has need this.
const ADAPTER_FORMATS: &str = "TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES";

const COHERENCE: &str = "MEMORY_DECORATION_COHERENT";

pub type Features = Set<&'static str>;

/// Those of a pipeline, or with `None` of the whole file.
pub fn required(glue: &Glue, pipeline: Option<usize>) -> Features {
    let mut features = of_module(glue.shader.interface);
    let buffers = glue.stages(pipeline).into_iter().flat_map(|(entry, _)| &entry.vertex_buffers);
    if buffers.flat_map(|buffer| &buffer.layout.attributes).any(|attribute| attribute.format.bits == 64) {
        features.insert("VERTEX_ATTRIBUTE_64BIT");
    }
    for member in glue.members(pipeline).into_iter().filter(|member| super::groups::is_bound(member)) {
        let visibility = member.visibility(Target::Wgsl);
        if let (Descriptor::StorageTexture { is_write_only, .. }, Some(format)) = (&member.descriptor, member.format())
        {
            let is_only_written = *is_write_only || member.usage.is_only_written;
            features.extend(for_storage_texture(format, member.usage.is_only_read, is_only_written).iter().copied());
        }
        let is_writable = member.descriptor.is_writable() && !member.usage.is_only_read;
        let by_condition = [
            (is_writable && visibility.has(Stage::Vertex), "VERTEX_WRITABLE_STORAGE"),
            (visibility.has(Stage::Task) || visibility.has(Stage::Mesh), "EXPERIMENTAL_MESH_SHADER"),
            (member.usage.is_atomic, "TEXTURE_ATOMIC"),
            (member.descriptor == Descriptor::AccelerationStructure, "EXPERIMENTAL_RAY_QUERY"),
            (member.count.is_unbounded(), "PARTIALLY_BOUND_BINDING_ARRAY"),
        ];
        features.extend(by_condition.into_iter().filter(|(is_needed, _)| *is_needed).map(|(_, name)| name));
        features.extend(for_array(member).0.iter().copied());
    }
    features
}

/// wgpu judges a module whole, whichever entry point is then used.
fn of_module(interface: &Interface) -> Features {
    let mut features: Features = interface.needs.features.iter().filter_map(|&feature| for_code(feature)).collect();
    for member in interface.groups.iter().flat_map(|group| &group.members).filter(|member| member.usage.is_used()) {
        let (to_declare, to_index) = for_array(member);
        features.extend(to_declare.iter().copied().chain(to_index));
        features.extend(member.format().filter(|&format| is_norm16(format)).map(|_| "TEXTURE_FORMAT_16BIT_NORM"));
    }
    features
}

/// A constant expression.
pub fn expression(version: Version, features: &Features) -> String {
    let named = features.iter().filter_map(|name| version.feature(name)).map(|name| format!("wgpu::Features::{name}"));
    named.reduce(|all, next| format!("{all}\n    .union({next})")).unwrap_or_else(|| "wgpu::Features::empty()".into())
}

/// What this version of wgpu cannot do at all, each with the entry point to blame.
pub fn refusals(version: Version, linkage: &Linkage, interface: &Interface) -> Vec<(usize, String)> {
    let features = of_module(interface);
    // The compiler has warned of that one, and left it out.
    let lacked = features.iter().filter(|name| version.feature(name).is_none() && **name != COHERENCE);
    let mut refusals: Vec<_> = lacked.map(|name| (0, format!("wgpu {} lacks `{name}` for WGSL", version.0))).collect();
    for (index, entry) in linkage.entry_points.iter().enumerate() {
        let mut attributes = entry.vertex_buffers.iter().flat_map(|buffer| &buffer.layout.attributes);
        if let Some(wide) = attributes.find(|it| it.format.bits == 64 && it.format.family != Family::Float) {
            refusals.push((index, format!("wgpu has no vertex format for the 64-bit integers of `{}`", wide.name)));
        }
    }
    refusals
}

fn for_code(feature: Feature) -> Option<&'static str> {
    Some(match feature {
        Feature::Scalar(Scalar::F16) => "SHADER_F16",
        Feature::Scalar(Scalar::F64) => "SHADER_F64",
        Feature::Scalar(Scalar::I16 | Scalar::U16) => "SHADER_I16",
        Feature::DoubleBits => "SHADER_INT64",
        Feature::PerVertexInputs => "SHADER_PER_VERTEX",
        Feature::RayPipelines => "EXPERIMENTAL_RAY_TRACING_PIPELINES",
        Feature::CoherentBuffers => COHERENCE,
        Feature::Printf => "DEBUG_PRINTF",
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
        Feature::ResourceArrays | Feature::DirectHeaps | Feature::WaveExtendedTypes => return None,
        Feature::SpecializedWorkgroupSize | Feature::DeviceClock | Feature::WaveClock => return None,
    })
}

/// For the `enable` that an intrinsic's spelling asks for.
fn for_enable(name: &str) -> Option<&'static str> {
    Some(match name {
        "f16" => "SHADER_F16",
        "primitive_index" => "PRIMITIVE_INDEX",
        "wgpu_int16" => "SHADER_I16",
        "wgpu_f64" => "SHADER_F64",
        "wgpu_ray_query" => "EXPERIMENTAL_RAY_QUERY",
        "wgpu_mesh_shader" => "EXPERIMENTAL_MESH_SHADER",
        _ => return None,
    })
}

fn is_norm16(format: ImageFormat) -> bool {
    use ImageFormat::*;
    matches!(format, R16Unorm | R16Snorm | Rg16Unorm | Rg16Snorm | Rgba16Unorm | Rgba16Snorm)
}

fn for_storage_texture(format: ImageFormat, is_only_read: bool, is_only_written: bool) -> &'static [&'static str] {
    use ImageFormat::*;
    match (format, is_only_read || is_only_written) {
        (R32Float | R32Sint | R32Uint, _) => &[],
        (Rgba8Unorm | Rgba8Snorm | Rgba8Sint | Rgba8Uint | Rgba16Float | Rgba16Sint | Rgba16Uint, true) => &[],
        (Rg32Float | Rg32Sint | Rg32Uint | Rgba32Float | Rgba32Sint | Rgba32Uint, true) => &[],
        (Bgra8Unorm, _) if is_only_written => &["BGRA8UNORM_STORAGE"],
        (Bgra8Unorm, _) => &["BGRA8UNORM_STORAGE", ADAPTER_FORMATS],
        (_, true) if is_norm16(format) => &["TEXTURE_FORMAT_16BIT_NORM"],
        (_, false) if is_norm16(format) => &["TEXTURE_FORMAT_16BIT_NORM", ADAPTER_FORMATS],
        _ => &[ADAPTER_FORMATS],
    }
}

/// What it takes to have an array, and to index it. naga decides for itself which indices are not uniform, so code
/// that uses an array may always need the second.
fn for_array(member: &Member) -> (&'static [&'static str], Option<&'static str>) {
    const SAMPLED_INDEXING: Option<&str> = Some("SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING");
    match member.descriptor {
        _ if member.count == Count::One => (&[], None),
        Descriptor::Uniform { .. } => (&["BUFFER_BINDING_ARRAY"], Some("UNIFORM_BUFFER_BINDING_ARRAYS")),
        Descriptor::Storage { .. } => (&["BUFFER_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY"], SAMPLED_INDEXING),
        Descriptor::StorageTexture { .. } => (
            &["TEXTURE_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY"],
            Some("STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"),
        ),
        Descriptor::Texture { .. } | Descriptor::Sampler { .. } => (&["TEXTURE_BINDING_ARRAY"], SAMPLED_INDEXING),
        Descriptor::AccelerationStructure => (&["ACCELERATION_STRUCTURE_BINDING_ARRAY"], None),
    }
}
