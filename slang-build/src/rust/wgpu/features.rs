//! The `wgpu::Features` that a shader needs.

use slang_compiler::internal::base::Set;
use slang_compiler::internal::ir::{Access, BufferKind, Stage, TypeKind};

use super::groups::declared_type;
use crate::rust::entry_points::Entry;
use crate::rust::resources::Count;
use crate::rust::shader::Compiled;

/// Text in WGSL, and the feature that it takes.
const SIGNS: &[(&str, &str)] = &[
    ("enable f16", "SHADER_F16"),
    ("enable clip_distances", "CLIP_DISTANCES"),
    ("enable dual_source_blending", "DUAL_SOURCE_BLENDING"),
    ("enable wgpu_mesh_shader", "EXPERIMENTAL_MESH_SHADER"),
    ("enable wgpu_ray_query", "EXPERIMENTAL_RAY_QUERY"),
    ("enable wgpu_int16", "SHADER_I16"),
    ("var<immediate>", "IMMEDIATES"),
    ("@builtin(primitive_index)", "PRIMITIVE_INDEX"),
    ("@builtin(view_index)", "MULTIVIEW"),
    ("@builtin(barycentric", "SHADER_BARYCENTRICS"),
    ("@builtin(draw_index)", "SHADER_DRAW_INDEX"),
    ("@interpolate(per_vertex)", "SHADER_PER_VERTEX"),
    ("@early_depth_test", "SHADER_EARLY_DEPTH_TEST"),
    ("atomic<f32>", "SHADER_FLOAT32_ATOMIC"),
    ("atomic<i64>", "SHADER_INT64_ATOMIC_ALL_OPS"),
    ("atomic<u64>", "SHADER_INT64_ATOMIC_ALL_OPS"),
    ("textureAtomic", "TEXTURE_ATOMIC"),
    ("subgroupBarrier(", "SUBGROUP_BARRIER"),
    ("@builtin(subgroup_", "SUBGROUP"),
    ("quadBroadcast(", "SUBGROUP"),
    ("quadSwap", "SUBGROUP"),
];

/// Whether some word of the code starts with `start`, and goes on in a way that `rest` accepts.
fn has_word(wgsl: &str, start: &str, rest: fn(&str) -> bool) -> bool {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    wgsl.match_indices(start).any(|(at, _)| {
        !wgsl[..at].ends_with(is_in_word)
            && rest(wgsl[at + start.len()..].split(|letter| !is_in_word(letter)).next().unwrap_or(""))
    })
}

/// A constant expression.
pub fn required(compiled: &Compiled, entries: &[Entry]) -> String {
    let wgsl = &compiled.artifact.texts[0];
    let mut features: Set<_> =
        SIGNS.iter().filter(|(sign, _)| wgsl.contains(sign)).map(|(_, feature)| *feature).collect();
    for (word, feature) in [("f64", "SHADER_F64"), ("i64", "SHADER_INT64"), ("u64", "SHADER_INT64")] {
        features.extend((wgsl.contains(word) && has_word(wgsl, word, str::is_empty)).then_some(feature));
    }
    features.extend(
        (wgsl.contains("subgroup") && has_word(wgsl, "subgroup", |rest| rest.starts_with(char::is_uppercase)))
            .then_some("SUBGROUP"),
    );
    if entries
        .iter()
        .flat_map(|entry| &entry.vertex_buffers)
        .flat_map(|buffer| &buffer.attributes)
        .any(|attribute| attribute.format.bits == 64)
    {
        features.insert("VERTEX_ATTRIBUTE_64BIT");
    }
    for resource in compiled.resources.groups.iter().flat_map(|group| &group.resources) {
        let is_written = match resource.kind {
            TypeKind::Buffer(buffer) => buffer.access != Access::Read,
            TypeKind::Texture(texture) => texture.access != Access::Read,
            _ => false,
        };
        let declared = declared_type(wgsl, resource).unwrap_or_default();
        let is_basic_format = ["<r32float", "<r32uint", "<r32sint"].iter().any(|format| declared.contains(format));
        features.extend(
            (declared.contains("texture_storage") && declared.contains("read_write") && !is_basic_format)
                .then_some("TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES"),
        );
        features.extend(
            (is_written && resource.stages & 1 << Stage::Vertex as u32 != 0).then_some("VERTEX_WRITABLE_STORAGE"),
        );
        features.extend(matches!(resource.count, Count::AtMost(_)).then_some("PARTIALLY_BOUND_BINDING_ARRAY"));
        const SAMPLED_INDEXING: &str = "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING";
        let for_arrays = match resource.kind {
            _ if resource.count == Count::One => &[][..],
            TypeKind::Buffer(buffer) if buffer.kind == BufferKind::Constant => {
                &["BUFFER_BINDING_ARRAY", "UNIFORM_BUFFER_BINDING_ARRAYS"]
            }
            TypeKind::Buffer(_) => &["BUFFER_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY", SAMPLED_INDEXING],
            TypeKind::AccelerationStructure => &["ACCELERATION_STRUCTURE_BINDING_ARRAY"],
            _ if is_written => &[
                "TEXTURE_BINDING_ARRAY",
                "STORAGE_RESOURCE_BINDING_ARRAY",
                "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING",
            ],
            _ => &["TEXTURE_BINDING_ARRAY", SAMPLED_INDEXING],
        };
        features.extend(for_arrays.iter().copied());
    }
    let named = features.iter().map(|feature| format!("wgpu::Features::{feature}"));
    named.reduce(|all, next| format!("{all}\n    .union({next})")).unwrap_or_else(|| "wgpu::Features::empty()".into())
}
