// A barrier for group-shared memory covers what has moved to the task's payload.
//@ contains metal: mem_flags::mem_object_data
//@ contains metal: This needs Metal 3.0
struct Payload { uint ids[64]; }
groupshared Payload payload;
RWStructuredBuffer<uint> data;

[shader("amplification")] [numthreads(64, 1, 1)]
void cull(uint lane : SV_GroupIndex)
{
    payload.ids[lane] = data[lane];
    GroupMemoryBarrierWithGroupSync();
    DispatchMesh(payload.ids[63] & 3, 1, 1, payload);
}
