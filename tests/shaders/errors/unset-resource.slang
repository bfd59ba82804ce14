// A resource that never gets a value cannot be used, however far it is passed.
//@ targets spirv wgsl glsl hlsl metal cpp
RWStructuredBuffer<float> results;

struct Material { StructuredBuffer<float> map; bool hasMap; }

[noinline] float shade(Material material)
{
    if (material.hasMap)
        return material.map[0]; //~ error 98400
    return 2;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Material plain;
    plain.hasMap = results[1] > 0;
    results[0] = shade(plain);
}
