// An order other than `Relaxed` becomes a fence before a release, and after an acquire.
//@ input flags: i32 0
//@ expect results: i32 5 5 6
//@ contains spirv: OpMemoryBarrier
//@ contains glsl: memoryBarrier();
//@ contains hlsl: AllMemoryBarrier();
//@ contains metal: atomic_thread_fence
//@ targets spirv glsl hlsl metal
RWStructuredBuffer<Atomic<int>> flags;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    flags[0].store(5, MemoryOrder.Release);
    results[0] = flags[0].load(MemoryOrder.Acquire);
    results[1] = flags[0].increment(MemoryOrder.SeqCst);
    results[2] = flags[0].compareExchange(6, 7, MemoryOrder.Relaxed, MemoryOrder.Acquire);
}
