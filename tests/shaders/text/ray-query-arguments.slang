// A query is given to a generic function, and its scene comes from a block and from a local struct.
struct World
{
    RaytracingAccelerationStructure scene;
    float reach;
}

ParameterBlock<World> world;
RaytracingAccelerationStructure other;
RWStructuredBuffer<float> results;

bool advance<let flags : uint>(inout RayQuery<flags> query)
{
    if (!query.Proceed())
        return false;
    if (query.CandidateType() == CANDIDATE_NON_OPAQUE_TRIANGLE)
        query.CommitNonOpaqueTriangleHit();
    else
        query.CommitProceduralPrimitiveHit(1);
    return true;
}

float trace(World within)
{
    RayQuery<RAY_FLAG_CULL_BACK_FACING_TRIANGLES> query;
    query.TraceRayInline(within.scene, RAY_FLAG_NONE, 0xff, { float3(0), 0, float3(0, 0, 1), within.reach });
    while (advance(query)) {}
    return query.CommittedStatus() == COMMITTED_TRIANGLE_HIT ? query.CommittedRayT() : -1;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = trace(world) + trace({ other, 3 }); }
