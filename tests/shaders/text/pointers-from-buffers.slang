//@ targets spirv glsl metal
StructuredBuffer<float*> rows;
globallycoherent RWStructuredBuffer<float*> targets;

[noinline] void copy(float* to, float* from) { *to = *from; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint index : SV_DispatchThreadID) { copy(targets[index], rows[index]); }
