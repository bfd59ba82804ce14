//@ targets spirv glsl hlsl
//@ contains spirv: OpImageSampleImplicitLod
//@ contains spirv: OpImageFetch
//@ contains spirv: OpAtomicIAdd
#version 460

sampler2D albedo;
[format("rgba8")] image2D copy;
RWStructuredBuffer<uint> shaded;

// One of the module's own hides GLSL's.
float mix(float a, float b, float t) { return a; }

[shader("fragment")]
vec4 main(vec2 uv : TEXCOORD) : SV_Target
{
    ivec2 texel = ivec2(uv * textureSize(albedo, 0)) % imageSize(copy);
    imageStore(copy, texel, texelFetch(albedo, texel, 0));
    atomicAdd(shaded[0], 1);
    return texture(albedo, uv) + textureLod(albedo, uv, mix(1.0, 2.0, 0.5)) + dFdx(uv).xyxy;
}
