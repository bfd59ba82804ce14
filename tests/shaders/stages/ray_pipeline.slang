// tests/tests/draw.rs traces with these: four rays along z, at x = 0 to 3, each of which meets another kind of shader.
//@ targets spirv glsl hlsl
[vk::binding(0)] RaytracingAccelerationStructure scene;
[vk::binding(1)] RWStructuredBuffer<float> results;

struct Record
{
    float bonus;
}

[vk::shader_record] ConstantBuffer<Record> record;

struct Payload
{
    float value;
}

struct BoxHit
{
    float side;
}

[shader("raygeneration")]
void generate()
{
    let index = DispatchRaysIndex().x;
    Payload payloads[2] = { { 0 }, { 0 } };
    RayDesc ray = { float3(index, 0, 0), 0, float3(0, 0, 1), 100 };
    TraceRay(scene, RAY_FLAG_FORCE_NON_OPAQUE, 0xff, 0, 0, 0, ray, payloads[index & 1]);
    CallShader(0, payloads[index & 1]);
    results[index] = payloads[index & 1].value;
}

[shader("miss")]
void miss(inout Payload payload) { payload.value = -1; }

[shader("closesthit")]
void hitTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.value = RayTCurrent() + hit.barycentrics.y + record.bonus;
}

[shader("anyhit")]
void skipSecond(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    if (PrimitiveIndex() == 1)
        IgnoreHit();
}

[shader("closesthit")]
void hitBox(inout Payload payload, BoxHit hit) { payload.value = RayTCurrent() + hit.side + HitKind(); }

[shader("intersection")]
void intersectBox()
{
    BoxHit hit = { 0.25 };
    ReportHit(5.5, 10, hit);
}

[shader("callable")]
void twice(inout Payload payload) { payload.value *= 2; }
