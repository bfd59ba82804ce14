// The offset of a load need not be a constant.
Texture2DArray<float> image;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(int3 id : SV_DispatchThreadID) { results[0] = image.Load(int4(id, 0), id.yx); }
