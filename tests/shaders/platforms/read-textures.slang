// A storage texture that nothing writes is declared for reading alone, which browsers allow in many more formats.
//@ targets wgsl
//@ dialect browser
//@ contains wgsl: motion: texture_storage_2d<rg32float, read>
//@ contains wgsl: blended: texture_storage_2d<rgba32float, read_write>
//@ contains wgsl: single: texture_storage_2d<r32float, read_write>
RWTexture2D<float2> motion;
RWTexture2D<float4> blended;
RWTexture2D<float> single;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { blended[id] += float4(motion[id], single[id], 0); }
