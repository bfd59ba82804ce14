// The host asks for an entry point by its name.
//@ expect result: f32 3
//@ contains wgsl hlsl metal: _blur_(
RWStructuredBuffer<float> result;

float blur(float x) { return x + 1; }

[shader("compute")] [numthreads(1, 1, 1)]
void _blur_() { result[0] = blur(result[0] + 2); }
