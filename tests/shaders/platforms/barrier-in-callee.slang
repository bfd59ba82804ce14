// What decides on a barrier is followed through pointers, loops and calls.
//@ targets wgsl
//@ dialect browser
groupshared uint flag;
RWStructuredBuffer<uint> data;
StructuredBuffer<uint> given;

[noinline] void grow(inout uint count, uint by) { count += by; }
[noinline] void wait(uint times)
{
    for (uint i = 0; i < times; i++) GroupMemoryBarrierWithGroupSync(); //~ error 55205
}

[shader("compute")] [numthreads(4, 1, 1)]
void run(uint lane : SV_GroupIndex)
{
    uint count = 1;
    for (uint i = 0; i < given[0]; i++)
    {
        wait(count);
        grow(count, lane);
    }
}
