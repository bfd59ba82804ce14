// wgpu's ray-tracing pipelines.
//@ targets wgsl spirv
struct Light { float3 colour; }
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float3> pixels;

[noinline] float3 along() { return WorldRayOrigin() + RayTCurrent() * WorldRayDirection(); }

[shader("raygeneration")]
void cast()
{
    Light light = { 0 };
    RayDesc ray = { float3(DispatchRaysIndex()), 0, float3(0, 0, 1), 100 };
    TraceRay(scene, RAY_FLAG_NONE, 255, 0, 0, 0, ray, light);
    pixels[DispatchRaysIndex().x % DispatchRaysDimensions().x] = light.colour;
}

[shader("closesthit")]
void shade(inout Light light, BuiltInTriangleIntersectionAttributes hit)
{
    light.colour = mul(ObjectToWorld3x4(), float4(hit.barycentrics, InstanceID(), PrimitiveIndex())) + along();
}

[shader("anyhit")] void touch(inout Light light, BuiltInTriangleIntersectionAttributes hit) {}
[shader("miss")] void sky(inout Light light) { light.colour = along(); }
