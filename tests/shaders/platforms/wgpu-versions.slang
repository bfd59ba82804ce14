// An older wgpu has fewer extensions.
//@ targets wgsl
//@ wgpu 28
RWStructuredBuffer<uint16_t> narrow;
globallycoherent RWStructuredBuffer<double> wide; //~ warning 55210

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    wide[0] = narrow[0]; //~ error 55205
    printf("done"); //~ error 55205
}
