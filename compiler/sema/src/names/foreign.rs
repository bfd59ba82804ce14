//! The names that people bring from GLSL, WGSL and Rust, and what Slang has in their place.

use slang_base::Diagnostic;
use slang_base::lists::*;

/// Each can simply be replaced.
const RENAMED: &[(&str, &str)] = &[
    ("mix", "lerp"),
    ("inversesqrt", "rsqrt"),
    ("inverseSqrt", "rsqrt"),
    ("dFdx", "ddx"),
    ("dFdy", "ddy"),
    ("dpdx", "ddx"),
    ("dpdy", "ddy"),
    ("dFdxFine", "ddx_fine"),
    ("dFdyFine", "ddy_fine"),
    ("dFdxCoarse", "ddx_coarse"),
    ("dFdyCoarse", "ddy_coarse"),
    ("roundEven", "round"),
    ("faceForward", "faceforward"),
    ("floatBitsToUint", "asuint"),
    ("floatBitsToInt", "asint"),
    ("uintBitsToFloat", "asfloat"),
    ("intBitsToFloat", "asfloat"),
    ("bitcast", "bit_cast"),
    ("bitCount", "countbits"),
    ("countOneBits", "countbits"),
    ("bitfieldReverse", "reversebits"),
    ("reverseBits", "reversebits"),
    ("findMSB", "firstbithigh"),
    ("findLSB", "firstbitlow"),
    ("firstLeadingBit", "firstbithigh"),
    ("firstTrailingBit", "firstbitlow"),
    ("barrier", "GroupMemoryBarrierWithGroupSync"),
    ("workgroupBarrier", "GroupMemoryBarrierWithGroupSync"),
    ("storageBarrier", "DeviceMemoryBarrierWithGroupSync"),
    ("memoryBarrier", "AllMemoryBarrier"),
    ("memoryBarrierShared", "GroupMemoryBarrier"),
    ("subgroupAdd", "WaveActiveSum"),
    ("subgroupBallot", "WaveActiveBallot"),
    ("subgroupBroadcastFirst", "WaveReadLaneFirst"),
    ("subgroupElect", "WaveIsFirstLane"),
    ("nonuniformEXT", "NonUniformResourceIndex"),
    ("f16", "half"),
    ("f32", "float"),
    ("f64", "double"),
    ("i32", "int"),
    ("u32", "uint"),
    ("i64", "int64_t"),
    ("u64", "uint64_t"),
    ("usize", "uint"),
    ("unsigned", "uint"),
    ("array", "Array"),
    ("atomic", "Atomic"),
    ("sampler", "SamplerState"),
    ("sampler_comparison", "SamplerComparisonState"),
    ("sampler2D", "Sampler2D"),
    ("sampler2DArray", "Sampler2DArray"),
    ("sampler2DShadow", "Sampler2DShadow"),
    ("sampler3D", "Sampler3D"),
    ("samplerCube", "SamplerCube"),
    ("image2D", "RWTexture2D"),
    ("texture_2d", "Texture2D"),
    ("texture_3d", "Texture3D"),
    ("texture_cube", "TextureCube"),
    ("texture_depth_2d", "DepthTexture2D"),
    ("self", "this"),
    ("Self", "This"),
    ("auto", "var"),
    ("fn", "func"),
    ("NULL", "nullptr"),
];

/// These take more than another name.
const ADVICE: &[(&[&str], &str)] = &[
    (&["mod"], "`fmod(x, y)` keeps the sign of `x`; GLSL's `mod` is `x - y * floor(x / y)`"),
    (&["inverse"], "the library cannot invert a matrix: pass the inverse from the host"),
    (&["texture", "textureSample"], "sampling is a method: `picture.Sample(sampler, uv)`"),
    (&["textureLod", "textureSampleLevel"], "sampling is a method: `picture.SampleLevel(sampler, uv, level)`"),
    (&["textureSampleCompare"], "sampling is a method: `shadow.SampleCmp(sampler, uv, depth)`"),
    (&["texelFetch", "textureLoad", "imageLoad"], "index the texture, as in `picture[xy]`, or call its `Load`"),
    (&["imageStore", "textureStore"], "assign to the texel: `picture[xy] = value`"),
    (&["textureSize", "imageSize", "textureDimensions"], "call `picture.GetDimensions(width, height)`"),
    (&["arrayLength"], "call `buffer.GetDimensions(count, stride)`"),
    (&["atomicAdd"], "call `add` on an `Atomic<T>`, or `InterlockedAdd(place, value)`"),
    (&["lessThan", "greaterThan", "equal", "notEqual"], "the operators compare vectors element by element"),
    (&["gl_Position"], "return the position, with the semantic `: SV_Position`"),
    (&["gl_FragColor"], "return the colour, with the semantic `: SV_Target`"),
    (&["gl_FragDepth"], "add a parameter `out float depth : SV_Depth`"),
    (&["gl_FragCoord"], "add a parameter `float4 position : SV_Position`"),
    (&["gl_FrontFacing"], "add a parameter `bool isFront : SV_IsFrontFace`"),
    (&["gl_VertexIndex", "gl_VertexID"], "add a parameter `uint vertex : SV_VertexID`"),
    (&["gl_InstanceIndex", "gl_InstanceID"], "add a parameter `uint instance : SV_InstanceID`"),
    (&["gl_GlobalInvocationID"], "add a parameter `uint3 id : SV_DispatchThreadID`"),
    (&["gl_LocalInvocationID"], "add a parameter `uint3 id : SV_GroupThreadID`"),
    (&["gl_LocalInvocationIndex"], "add a parameter `uint index : SV_GroupIndex`"),
    (&["gl_WorkGroupID"], "add a parameter `uint3 group : SV_GroupID`"),
    (&["PI", "M_PI"], "the library has `float.getPi()`"),
];

/// `vec3`, `uvec2`, `vec4f`, `mat4`, `mat3x4f` and the like.
fn numeric_type(name: &str) -> Option<String> {
    let (prefix, rest) = name.split_once("vec").or_else(|| name.split_once("mat"))?;
    let sizes = rest.trim_end_matches(['f', 'i', 'u', 'h']);
    let scalar = match [prefix, &rest[sizes.len()..]].concat().as_str() {
        "" | "f" => "float",
        "i" => "int",
        "u" => "uint",
        "b" => "bool",
        "d" => "double",
        "h" | "f16" => "half",
        _ => return None,
    };
    match (name.contains("mat"), sizes.as_bytes()) {
        (false, [b'2'..=b'4']) => Some(format!("{scalar}{sizes}")),
        (true, [b'2'..=b'4']) => Some(format!("{scalar}{sizes}x{sizes}")),
        // Those languages name the columns first.
        (true, &[columns @ b'2'..=b'4', b'x', rows @ b'2'..=b'4']) => {
            Some(format!("{scalar}{}x{}", char::from(rows), char::from(columns)))
        }
        _ => None,
    }
}

/// Adds what to write instead to an error about the undefined `name`. Gives it back if the name is not known here.
pub(crate) fn advise(error: Diagnostic, name: &str) -> Result<Diagnostic, Box<Diagnostic>> {
    let renamed = RENAMED.iter().find(|row| row.0 == name).map(|row| row.1.to_owned());
    if let Some(own) = renamed.or_else(|| numeric_type(name)) {
        let span = error.span;
        return Ok(error.with_help(format!("Slang calls it `{own}`")).with_fix(span, own));
    }
    match ADVICE.iter().find(|row| row.0.contains(&name)) {
        Some(row) => Ok(error.with_help(row.1)),
        None => Err(Box::new(error)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn vectors_and_matrices_are_spelled_as_slang_spells_them() {
        let pairs =
            [("vec3", "float3"), ("uvec2", "uint2"), ("vec4i", "int4"), ("mat4", "float4x4"), ("mat2x3f", "float3x2")];
        for (foreign, own) in pairs {
            assert_eq!(super::numeric_type(foreign).as_deref(), Some(own));
        }
        assert_eq!(["material", "vec", "vec5", "format2"].map(super::numeric_type), [const { None }; 4]);
    }
}
