// naga lets a shader trace with one type of payload.
//@ targets wgsl spirv
RaytracingAccelerationStructure scene;
RWStructuredBuffer<float3> pixels;

[shader("raygeneration")]
void cast()
{
    RayDesc ray = { float3(0), 0, float3(0, 0, 1), 100 };
    float3 colour = 0;
    float light = 0;
    TraceRay(scene, 0, 255, 0, 0, 0, ray, colour);
    TraceRay(scene, 0, 255, 0, 0, 0, ray, light); //~ error 55205 wgsl
    pixels[0] = colour * light;
}
