// The offset of a load need not be a constant.
Texture2DArray<float> image;
RWStructuredBuffer<float> results;

float read(int3 texel, int2 offset) { return image.Load(int4(texel, 0), offset); }

[shader("compute")] [numthreads(1, 1, 1)]
void main(int3 id : SV_DispatchThreadID) { results[0] = read(id, id.yx); }
