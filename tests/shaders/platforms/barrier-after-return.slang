// Those that have returned miss the barrier, which a browser refuses.
//@ targets wgsl
//@ dialect browser
groupshared uint flag;
RWStructuredBuffer<uint> data;
StructuredBuffer<uint> given;

[shader("compute")] [numthreads(4, 1, 1)]
void run(uint lane : SV_GroupIndex)
{
    if (lane >= given[0]) return;
    GroupMemoryBarrierWithGroupSync(); //~ error 55205
    data[lane] = 1;
}
