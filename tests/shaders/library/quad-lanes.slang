//@ targets spirv wgsl glsl hlsl cpp
//@ input chosen: u32 2
//@ expect results: u32 20 20 20 20
StructuredBuffer<uint> chosen;
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) { results[lane] = QuadReadLaneAt(10 * lane, chosen[0]); }
