//@ targets spirv wgsl glsl hlsl metal cpp
//@ input $globals: f32 1 0 0 0 2 0 0 0  3 4 0 0  5 0 0 0  6 7 0 0 8 9 0 0
//@ expect seen: f32 2 4 5 8
struct Pair { float x, y; }
uniform float scalars[2];
uniform Pair pair;
uniform float afterPair;
uniform float2x2 matrix2;
RWStructuredBuffer<float> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_DispatchThreadID)
{
    float copy[2] = scalars;
    seen[0] = copy[zero + 1];
    seen[1] = pair.y;
    seen[2] = afterPair;
    seen[3] = mul(matrix2, float2(0, 1)).x;
}
