// WebGL wants a uniform block to be a multiple of 16 bytes.
//@ contains wgsl: @size(16) seconds: f32
//@ input clock: f32 2
//@ expect data: f32 2
struct Clock { float seconds; }
ConstantBuffer<Clock> clock;
RWStructuredBuffer<Clock> data;

[shader("compute")] [numthreads(1, 1, 1)]
void run() { data[0] = clock; }
