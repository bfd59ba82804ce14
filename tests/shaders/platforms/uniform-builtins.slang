// A built-in that a whole workgroup shares may decide on a barrier, in any function.
//@ targets wgsl spirv metal
//@ groups 2
//@ expect data: u32 3 3 3 3
//@ lacks wgsl: var<private>
groupshared uint tile[4];
RWStructuredBuffer<uint> data;

[noinline] uint rounds() { return WorkgroupCount().x + 1; }

[noinline] void pass(uint lane, inout uint sum)
{
    for (uint round = 0; round < rounds(); round++)
    {
        tile[lane] = round;
        GroupMemoryBarrierWithGroupSync();
        sum += tile[3 - lane];
        GroupMemoryBarrierWithGroupSync();
    }
}

[shader("compute")] [numthreads(4, 1, 1)]
void run(uint lane : SV_GroupIndex, uint3 group : SV_GroupID)
{
    uint sum = 0;
    if (lane > 1) sum = 0 * data[lane];
    if (group.x == 1)
    {
        pass(lane, sum);
        data[lane] = sum;
    }
}
