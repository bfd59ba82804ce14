// WGSL's only fences are barriers, which a shader that asks for a fence has not promised to reach.
RWStructuredBuffer<uint> data;

[shader("compute")] [numthreads(4, 1, 1)]
void run(uint lane : SV_GroupIndex)
{
    DeviceMemoryBarrier();
    if (lane == 0)
    {
        data[1] = 7;
        DeviceMemoryBarrier(); //~ error 55205 wgsl
        InterlockedAdd(data[0], 1);
    }
}
