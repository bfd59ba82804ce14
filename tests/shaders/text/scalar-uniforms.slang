// No target's own uniform layout has arrays with a stride of four, or vectors across a 16-byte line.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input packed: f32 1  2 3 4  5 6 7  8 9  10 11 12 13
//@ expect seen: f32 1 3 7 9 12 13
struct Packed { float first; float3 a; float3 b; float small[2]; float2x2 m; }
ConstantBuffer<Packed, ScalarDataLayout> packed;
RWStructuredBuffer<float> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_DispatchThreadID)
{
    seen[0] = packed.first;
    seen[1] = packed.a.y;
    seen[2] = packed.b[zero + 2];
    seen[3] = packed.small[zero + 1];
    seen[4] = packed.m[zero][1];
    seen[5] = packed.m[1][zero + 1];
}
