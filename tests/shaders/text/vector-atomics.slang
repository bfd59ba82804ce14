// Metal cannot take the address of an element of a vector.
//@ targets spirv wgsl glsl metal
//@ expect counts: u32 0 4 2 2
//@ lacks metal: .y)
RWStructuredBuffer<uint4> counts;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    InterlockedAdd(counts[0].y, 1);
    InterlockedAdd(counts[0][2 + id.x % 2], 1);
}
