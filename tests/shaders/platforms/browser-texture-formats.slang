// No browser both reads and writes two channels.
//@ targets wgsl
//@ dialect browser
RWTexture2D<float4> colours;
RWTexture2D<float2> motion; //~ error 55205

[shader("compute")] [numthreads(1, 1, 1)]
void run(uint2 at : SV_DispatchThreadID)
{
    colours[at] *= 2;
    motion[at] *= 2;
}
