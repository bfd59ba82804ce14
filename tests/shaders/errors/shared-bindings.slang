// One entry point cannot reach two resources by one binding. Direct3D and Metal keep these registers apart.
//@ layout native
//@ targets spirv wgsl glsl hlsl cpp
StructuredBuffer<uint> source : register(t0);
RWStructuredBuffer<uint> target : register(u0); //~ error 39001 spirv wgsl glsl cpp
StructuredBuffer<uint> tables[2] : register(t1);
StructuredBuffer<uint> second : register(t2); //~ error 39001 hlsl
StructuredBuffer<uint> unused : register(t0);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { target[0] = source[0] + tables[1][0] + second[0]; }
