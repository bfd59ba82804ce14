// Derivatives in a kernel need an extension.
Texture2D t; SamplerState s; RWStructuredBuffer<float4> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o[0] = t.Sample(s, float2(id.xy));
}
