// The Metal harness has waves of one invocation, so it cannot give these results.
//@ targets spirv wgsl glsl hlsl cpp
//@ expect seen: u32 6 0 2 1 2   6 0 2 0 4   6 1 2 3 2   6 3 2 2 4
RWStructuredBuffer<uint> seen;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    seen[id * 5] = WaveActiveSum(id);
    seen[id * 5 + 1] = WavePrefixSum(id);
    seen[id * 5 + 2] = WaveActiveCountBits(id % 2 == 1);
    seen[id * 5 + 3] = WaveReadLaneAt(id, id ^ 1);
    if (id % 2 == 0)
        seen[id * 5 + 4] = WaveActiveSum(id);
    else
        seen[id * 5 + 4] = WaveActiveSum(id);
}
