// WGSL has no fences, but the atomics on one place are in order without any.
//@ expect counter: u32 7
RWStructuredBuffer<Atomic<uint>> counter;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    counter[0].store(3, MemoryOrder.Release);
    counter[0].add(counter[0].load(MemoryOrder.Acquire) + 1, MemoryOrder.SeqCst);
}
