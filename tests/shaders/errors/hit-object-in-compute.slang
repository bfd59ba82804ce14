//@ targets spirv glsl hlsl
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = HitObject::MakeNop().IsHit(); } //~ error 36107
