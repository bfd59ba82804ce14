// One variable holds either of two images whose formats differ.
//@ targets spirv wgsl glsl hlsl
[format("rgba8")] WTexture2D<float4> coarse;
[format("rgba16f")] WTexture2D<float4> fine;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID)
{
    WTexture2D<float4> image = coarse;
    if (id.x > 0)
        image = fine;
    image.Store(id, 1);
}
