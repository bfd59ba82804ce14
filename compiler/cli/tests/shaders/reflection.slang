struct Pair<T> { T first; }
struct Corner { float4 position : SV_Position; float2 uv : TEXCOORD1; }

RWTexture2D<uint> counts;
[SpecializationConstant] const int label = 1;
cbuffer Frame { Pair<int> pair; }
Texture2D unused;

[shader("geometry")] [maxvertexcount(1)]
void grow(line Corner ends[2], inout PointStream<Corner> points)
{
    counts[uint2(0)] = label + pair.first + getStringHash("grown");
    points.Append(ends[0]);
}
