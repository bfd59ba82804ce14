//@ targets wgsl cpp
//@ expect matched: u32 5 1 1 1  10 2 2 1  5 4 4 1  10 8 8 1
RWStructuredBuffer<uint4> matched;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    uint odd = index % 2, high = index / 2;
    matched[index] = uint4(WaveMatch(odd).x, WaveMatch(float2(odd, high)).x, WaveMatch(int2x2(odd, 0, 0, high)).x,
        uint(WaveActiveBitOr(index == 2)));
}
