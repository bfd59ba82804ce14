// What Direct3D's validator would refuse is an error at its Slang line.
//@ targets hlsl
struct Page { float4 lines[129]; }
StructuredBuffer<Page> pages; //~ error 55205
RasterizerOrderedStructuredBuffer<float> ordered; //~ error 55205
RWStructuredBuffer<float> results;
groupshared float tile[8193]; //~ error 55205

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    tile[lane] = pages[0].lines[lane].x;
    ordered[0] = tile[0];
    for (;;) //~ error 55205
        results[lane] += 1;
}
