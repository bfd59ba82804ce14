// These names are words of WGSL, and change nothing.
Texture2D<float4> texture_depth_blurred;
SamplerState sampler_comparison_off;
StructuredBuffer<uint> read_write_counts;
RWStructuredBuffer<float4> o;
[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float subgroupScale = o[1].x;
    float4 texel = texture_depth_blurred.SampleLevel(sampler_comparison_off, float2(0), 0);
    o[0] = texel * read_write_counts[0] * subgroupScale * subgroupScale;
}
