// WGSL cannot keep the data from being seen after the flag.
RWStructuredBuffer<Atomic<uint>> flag;
RWStructuredBuffer<uint> data;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    data[0] = 1;
    flag[0].store(1, MemoryOrder.Release); //~ error 55205 wgsl
}
