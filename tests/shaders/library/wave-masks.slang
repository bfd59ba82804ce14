// Lanes with different masks fold apart.
//@ targets spirv glsl hlsl cpp
//@ expect results: u32 3 0 4 4  3 1 4 4  7 0 8 8  7 3 8 8
RWStructuredBuffer<uint4> results;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    let mask = lane < 2 ? 3u : 12u;
    let most = WaveMaskMax(mask, uint2(2 * lane + 2));
    results[lane] = uint4(WaveMaskSum(mask, lane + 1), WaveMaskPrefixSum(mask, lane + 1), most);
}
