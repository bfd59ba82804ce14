// A specialization constant sizes a workgroup and an array.
//@ targets spirv glsl cpp
//@ constant count: 4
//@ expect results: u32 3 2 1 0 4
[vk::constant_id(0)] const uint count = 1;
groupshared uint shared[count + 1];
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(count, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    shared[id] = id;
    GroupMemoryBarrierWithGroupSync();
    results[id] = shared[count - 1 - id];
    results[count] = WorkgroupSize().x;
}
