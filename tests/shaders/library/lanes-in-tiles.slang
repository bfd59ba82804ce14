// wgpu gives no lane index to a workgroup of several dimensions.
//@ targets spirv wgsl glsl hlsl cpp
//@ expect agrees: u32 1*32
RWStructuredBuffer<uint> agrees;

[shader("compute")] [numthreads(8, 4, 1)]
void main(uint index : SV_GroupIndex)
{
    let before = WavePrefixSum(1u);
    let isFirst = WaveIsFirstLane();
    // The index must not depend on which lanes ask for it.
    if (index % 2 == 1)
        agrees[index] = uint(WaveGetLaneIndex() == before && !isFirst);
    else
        agrees[index] = uint(WaveGetLaneIndex() == before && isFirst == (before == 0));
}
