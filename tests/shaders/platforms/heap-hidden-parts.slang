// Where a combined texture of a heap has its sampler apart, that has a binding too.
//@ targets wgsl
//@ contains wgsl: @binding(3) var combinedHeap_sampler
StructuredBuffer<DescriptorHandle<Sampler2D>> pictures;
RWStructuredBuffer<float4> colours;

[shader("compute")] [numthreads(1, 1, 1)]
void run() { colours[0] = pictures[0]->SampleLevel(float2(0.5), 0); }
