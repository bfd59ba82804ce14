//@ targets wgsl
//@ wgpu 31
//@ contains wgsl: @coherent var<storage, read_write> flags
globallycoherent RWStructuredBuffer<uint> flags;

[shader("compute")] [numthreads(1, 1, 1)]
void run(uint id : SV_DispatchThreadID) { flags[id + 1] = flags[id] + 1; }
