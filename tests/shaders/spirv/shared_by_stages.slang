// A function that two stages share samples with derivatives only in the one that has them.
//@ targets spirv
//@ contains spirv: OpImageSampleExplicitLod
//@ contains spirv: OpImageSampleImplicitLod
Sampler2D image;
RWStructuredBuffer<float4> results;

[noinline] float4 look(float2 uv) { return image.Sample(uv) * WaveGetLaneIndex(); }

[shader("compute")] [numthreads(1, 1, 1)]
void computeMain() { results[0] = look(0.5); }

[shader("fragment")]
float4 fragmentMain(float2 uv : TEXCOORD) : SV_Target { return look(uv); }
