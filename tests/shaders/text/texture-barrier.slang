// Device memory includes textures.
//@ contains wgsl: textureBarrier();
[format("r32f")] RWTexture2D<float> heights;

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint2 pixel : SV_DispatchThreadID)
{
    heights[pixel] = pixel.x;
    DeviceMemoryBarrierWithGroupSync();
    heights[pixel + 2] = heights[pixel ^ uint2(1, 0)];
}
