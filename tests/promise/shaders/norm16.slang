// The formats of 16-bit fractions are a feature.
[format("rgba16")] WTexture2D<float4> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o.Store(id.xy, 1);
}
