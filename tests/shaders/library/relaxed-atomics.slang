//@ expect flags: i32 4
//@ lacks spirv glsl hlsl wgsl: Barrier
RWStructuredBuffer<Atomic<int>> flags;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    flags[0].reduceAdd(3, MemoryOrder.Relaxed);
    flags[0].reduceInc();
}
