// Core WebGPU cannot read these formats while it writes them, so only what is read says so.
//@ targets wgsl
//@ contains wgsl: written: texture_storage_2d<rgba8unorm, write>
//@ contains wgsl: single: texture_storage_2d<r32float, read_write>
//@ contains wgsl: block_shared: texture_storage_2d<rgba32float, read_write>
struct Block { RWTexture2D<float4> shared; }
[format("rgba8")] RWTexture2D<float4> written;
RWTexture2D<float> single;
ParameterBlock<Block> block;

[shader("compute")] [numthreads(8, 8, 1)]
void run(uint2 id : SV_DispatchThreadID)
{
    uint width, height;
    written.GetDimensions(width, height);
    written[id] = width;
    single[id] = 1;
    block.shared[id] = 1;
}
