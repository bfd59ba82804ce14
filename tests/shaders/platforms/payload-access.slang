// A payload keeps its qualifiers, and gets them where it has none.
//@ targets hlsl
//@ contains hlsl: float3 colour : read(caller) : write(closesthit, miss);
//@ contains hlsl: uint depth : read(caller, anyhit, closesthit, miss) : write(caller, anyhit, closesthit, miss);
//@ contains hlsl: Colour inner;
struct [raypayload] Colour { float3 colour : read(caller) : write(miss, closesthit); }
struct Path { Colour inner; uint depth; }
RaytracingAccelerationStructure scene;
RWStructuredBuffer<Path> paths;

[shader("miss")] void sky(inout Colour payload) { payload.colour = 1; }
[shader("miss")] void shadow(inout float light) { light = 1; }

[shader("raygeneration")]
void cast()
{
    RayDesc ray = { float3(0), 0, float3(0, 0, 1), 10 };
    Path path = paths[0];
    float light = 0;
    TraceRay(scene, 0, 255, 0, 0, 0, ray, path);
    TraceRay(scene, 0, 255, 0, 0, 1, ray, light);
    HitObject hit = HitObject.TraceRay(scene, 0, 255, 0, 0, 0, ray, path.inner);
    HitObject.Invoke(scene, hit, path.inner);
    path.depth += uint(light);
    paths[0] = path;
}
