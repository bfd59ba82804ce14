// wgpu prints only scalars of the type that each specifier names.
//@ targets wgsl
//@ contains wgsl: debugPrintf("at %u, %u: %5.2f%% of %d in row"
RWStructuredBuffer<float> data;

[shader("compute")] [numthreads(1, 1, 1)]
void run(uint2 id : SV_DispatchThreadID) { printf("at %v2u: %5.2f%% of %d in %s\n", id, data[0], id.x, "row"); }
