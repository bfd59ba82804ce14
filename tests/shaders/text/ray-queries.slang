RaytracingAccelerationStructure scene;
RWStructuredBuffer<float4> seen;

float distanceOf(RayQuery<RAY_FLAG_CULL_BACK_FACING_TRIANGLES> query) { return query.CommittedRayT(); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAG_CULL_BACK_FACING_TRIANGLES> query;
    RayDesc ray = { float3(0), 0, float3(0, 0, 1), 100 };
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed())
    {
        if (query.CandidateType() == CANDIDATE_PROCEDURAL_PRIMITIVE)
            query.CommitProceduralPrimitiveHit(query.CandidatePrimitiveIndex());
        else if (query.CandidateTriangleFrontFace())
            query.CommitNonOpaqueTriangleHit();
        else
            query.Abort();
    }
    if (query.CommittedStatus() == COMMITTED_TRIANGLE_HIT)
        seen[0] = float4(query.CommittedTriangleBarycentrics(), distanceOf(query), query.CommittedInstanceID());
    seen[1] = query.CommittedObjectToWorld3x4()[0];
}
