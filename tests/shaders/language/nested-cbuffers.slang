//@ targets spirv wgsl glsl hlsl
//@ input Frame: i32 3 0 0 0
//@ input Frame.View: i32 40 0 0 0
//@ input material.Tint: i32 500 0 0 0
//@ expect results: i32 543
cbuffer Frame
{
    int number;
    cbuffer View { int width; }
}

struct Material
{
    cbuffer Tint { int red; }
    int shade() { return red; }
}

Material material;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = number + width + (material.red + material.shade()) / 2; }
