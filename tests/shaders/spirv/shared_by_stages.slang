// A function that two stages share reads the built-in inputs of each, which are decorated differently.
//@ targets spirv
//@ contains spirv: DerivativeGroupQuads
Sampler2D image;
RWStructuredBuffer<float4> results;

[noinline] float4 look(float2 uv) { return image.Sample(uv) * WaveGetLaneIndex(); }

[shader("compute")] [numthreads(2, 2, 1)]
void computeMain() { results[0] = look(0.5); }

[shader("fragment")]
float4 fragmentMain(float2 uv : TEXCOORD) : SV_Target { return look(uv); }
