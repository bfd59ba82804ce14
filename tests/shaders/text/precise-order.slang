// A driver that may reorder makes `(big + small) - big` into `small`. In order, `small` is rounded away.
//@ targets spirv wgsl glsl hlsl
//@ input given: f32 1e9 3
//@ expect lost: f32 1
StructuredBuffer<float> given;
RWStructuredBuffer<float> lost;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float big = given[0];
    precise float rest = (big + given[1]) - big;
    lost[0] = rest == 0 ? 1 : 2;
}
