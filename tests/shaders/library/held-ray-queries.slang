// Each query becomes a variable of its own, and in WGSL keeps its own ray.
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float3> results;

struct Probe
{
    RayQuery<RAY_FLAG_NONE> queries[2];
    int casts;

    [mutating] void cast(float3 direction)
    {
        [ForceUnroll] for (int i = 0; i < 2; i++)
        {
            queries[i].TraceRayInline(scene, 0, 255, { float3(i), 0, direction, 10 });
            queries[i].Proceed();
        }
        casts++;
    }
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Probe probe = {};
    probe.cast(results[0]);
    results[0] = probe.queries[0].WorldRayOrigin() * probe.casts;
    results[1] = probe.queries[1].CommittedObjectRayDirection();
}
