//@ contains wgsl: texture_storage_2d<r32uint, atomic>
//@ contains wgsl: textureAtomicMax(
RWTexture2D<uint> counts;
RWTexture2DArray<int> layers;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    InterlockedAdd(counts[id.xy], counts[uint2(1, 1)]);
    InterlockedMax(layers[id], -3);
}
