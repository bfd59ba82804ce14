// A resource that has no value may be passed and kept.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input given: f32 7
//@ expect results: f32 7 2
StructuredBuffer<float> given;
RWStructuredBuffer<float> results;

struct Material
{
    StructuredBuffer<float> map;
    bool hasMap;
}

[noinline] float shade(Material material)
{
    if (material.hasMap)
        return material.map[0];
    return 2;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Material mapped = { given, true };
    Material plain;
    plain.hasMap = false;
    results[0] = shade(mapped);
    results[1] = shade(plain);
}
