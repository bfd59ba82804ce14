StructuredBuffer<uint> indices;
RWStructuredBuffer<uint> counts;
uniform uint step;

[shader("compute")] [numthreads(4, 1, 1)]
void histogram(uint3 id : SV_DispatchThreadID)
{
    let bucket = indices[id.x];
    InterlockedAdd(counts[bucket], step);
}
