// WGSL must declare as atomic whatever an atomic operation reaches, and has no atomic floats.
//@ targets spirv wgsl glsl metal cpp
//@ expect totals: u32 4 3  f32 2  i32 -3  u32 7 10
struct Totals { uint count; uint highest; float sum; int lowest; uint claimed; uint shared; }
RWStructuredBuffer<Totals> totals;
groupshared uint tally[2];

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    if (id == 0)
        tally[1] = 4;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(totals[0].count, 1);
    InterlockedMax(totals[0].highest, id);
    InterlockedAdd(totals[0].sum, 0.5);
    InterlockedMin(totals[0].lowest, -int(id));
    InterlockedCompareStore(totals[0].claimed, 0, 7);
    InterlockedAdd(tally[1], id);
    GroupMemoryBarrierWithGroupSync();
    if (id == 0)
        totals[0].shared = tally[1];
}
