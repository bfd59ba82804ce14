// WebGPU does not promise this format for storage.
[format("rg16f")] WTexture2D<float2> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o.Store(id.xy, 1);
}
