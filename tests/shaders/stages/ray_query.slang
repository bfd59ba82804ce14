// tests/tests/draw.rs traces with this: four rays along z, at x = 0 to 3.
[vk::binding(0)] RaytracingAccelerationStructure scene;
[vk::binding(1)] RWStructuredBuffer<float> results;

void finish(inout RayQuery<RAY_FLAG_NONE> query)
{
    while (query.Proceed())
    {
        if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE)
            query.CommitProceduralPrimitiveHit(4.5 + query.CandidateObjectRayDirection().z + query.RayTMin());
    }
}

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, { float3(index, 0, 0), 0, float3(0, 0, 1), 100 });
    finish(query);
    results[index] = query.CommittedStatus() == COMMITTED_NOTHING ? -1 : query.CommittedRayT();
}
