// A lone thread has no one to wait for.
//@ targets wgsl
//@ dialect browser
groupshared uint flag;
RWStructuredBuffer<uint> data;
StructuredBuffer<uint> given;
//@ input data: u32 1
//@ expect data: u32 1 5

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    if (data[0] > 0)
    {
        flag = 5;
        GroupMemoryBarrierWithGroupSync();
        data[1] = flag;
    }
}
