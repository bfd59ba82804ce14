//@ targets spirv glsl
[format("rgba8")] RWTexture2D<uint4> counts;
RWTexture2D<half> sums;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    counts[int2(0)] = 1; //~ error 55205
    InterlockedAdd(sums[int2(0)], 1); //~ error 55205
}
