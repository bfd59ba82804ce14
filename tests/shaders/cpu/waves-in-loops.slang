// Invocations that part within a turn meet again before the next.
//@ targets spirv cpp
//@ groups 2 1 1
//@ expect seen: u32 18 18 18 21 18 18 18 21
RWStructuredBuffer<uint> seen;
groupshared uint totals[4];

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex, uint global : SV_DispatchThreadID)
{
    totals[id] = 0;
    for (uint turn = 0; turn < 3; turn++)
    {
        totals[id] += WaveActiveCountBits(true);
        if (id + turn == 3)
            continue;
        totals[id] += WaveActiveCountBits(true);
    }
    GroupMemoryBarrierWithGroupSync();
    seen[global] = totals[3 - id];
}
