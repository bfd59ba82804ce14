// Generic materials, picked at run time.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

interface IMaterial { float3 shade(float3 normal, float3 light); }
struct Matte : IMaterial
{
    float3 albedo;
    float3 shade(float3 normal, float3 light) { return albedo * saturate(dot(normal, light)); }
}
struct Glossy : IMaterial
{
    float power;
    float3 shade(float3 normal, float3 light) { return pow(saturate(reflect(-light, normal).z) + 0.01, power); }
}
struct Layered<Base : IMaterial, Coat : IMaterial> : IMaterial
{
    Base base;
    Coat coat;
    float3 shade(float3 normal, float3 light) { return lerp(base.shade(normal, light), coat.shade(normal, light), 0.3); }
}

IMaterial material(uint kind, float seed)
{
    switch (kind % 3)
    {
    case 0: return Matte(float3(seed, 0.5, 0.25));
    case 1: return Glossy(2 + 8 * seed);
    default: return Layered<Matte, Glossy>(Matte(seed), Glossy(4));
    }
}

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    let normal = normalize(float3(inputs[id], inputs[id ^ 1], 1));
    float3 colour = 0;
    for (uint light = 0; light < 128; light++)
        colour += material(id / 32 + light, inputs[light]).shade(normal, normalize(float3(inputs[light + 1], 0.3, 1)));
    results[id] = colour.x + colour.y + colour.z;
}
