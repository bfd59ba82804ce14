//@ targets wgsl
RWStructuredBuffer<float> slopes;

[shader("compute")] [numthreads(2, 2, 1)]
void main(uint index : SV_GroupIndex)
{
    slopes[index] = ddx(slopes[index]); //~ error 55205
}
