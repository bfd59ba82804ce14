// The texture takes formats that cannot be filtered.
Texture2D<float> heights;
RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(8,1,1)]
void computeMain(uint3 id : SV_DispatchThreadID) { result[id.x] = heights.Load(int3(id.xy, 0)); }
