// Threads meet again after a branch, a loop or a call, and a variable may become uniform again.
//@ targets wgsl
//@ dialect browser
groupshared uint flag;
RWStructuredBuffer<uint> data;
StructuredBuffer<uint> given;
//@ input given: u32 2
//@ expect data: u32 1 2 3 3

[noinline] uint capped(uint lane)
{
    if (lane > 2) return 2;
    return lane;
}

[shader("compute")] [numthreads(4, 1, 1)]
void run(uint lane : SV_GroupIndex)
{
    uint count = lane;
    for (uint i = 0; i < 9; i++)
    {
        if (i >= capped(count)) break;
        data[lane] += 1;
    }
    count = given[0];
    switch (lane) { case 9: data[0] = 7; break; default: break; }
    if (count > 1) GroupMemoryBarrierWithGroupSync();
    data[lane] += 1;
}
