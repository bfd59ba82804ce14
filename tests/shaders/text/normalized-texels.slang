//@ contains spirv: Rgba8
//@ contains hlsl: RWTexture2D<unorm float4>
//@ contains glsl: rgba8_snorm
//@ contains wgsl: rgba8unorm
RWTexture2D<unorm float4> colors;
RWTexture2D<snorm float4> normals;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint2 pixel : SV_DispatchThreadID)
{
    colors[pixel] = 1;
    normals[pixel] = -1;
}
