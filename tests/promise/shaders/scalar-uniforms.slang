// WGSL rounds the struct up to 32 bytes.
struct Tight { float4 first; float last; }
ConstantBuffer<Tight, ScalarDataLayout> tight;
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)] void read() { results[0] = tight.first.w + tight.last; }
