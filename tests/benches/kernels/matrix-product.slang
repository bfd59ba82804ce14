// A 1024 × 1024 product, in tiles of group-shared memory.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

static const uint side = 1024, tile = 16;
groupshared float left[tile][tile];
groupshared float right[tile][tile];

[shader("compute")] [numthreads(tile, tile, 1)]
void main(uint3 group : SV_GroupID, uint3 thread : SV_GroupThreadID)
{
    let cell = uint2(group.x % (side / tile), group.x / (side / tile)) * tile + thread.xy;
    float sum = 0;
    for (uint start = 0; start < side; start += tile)
    {
        left[thread.y][thread.x] = inputs[cell.y * side + start + thread.x];
        right[thread.y][thread.x] = inputs[(start + thread.y) * side + cell.x];
        GroupMemoryBarrierWithGroupSync();
        for (uint k = 0; k < tile; k++)
            sum += left[thread.y][k] * right[k][thread.x];
        GroupMemoryBarrierWithGroupSync();
    }
    results[cell.y * side + cell.x] = sum;
}
