// A field may lie in the padding that ends a matrix, an array or a struct.
//@ input Packed: f32 1 2 3 0 4 5 6 0 7 8 9 10 11 0 0 0 12 13 0 0 14 15 16 0
//@ expect result: f32 9 10 12 13 15 16
struct Pair { float2 both; }

cbuffer Packed
{
    float3x3 turn : packoffset(c0);
    float afterMatrix : packoffset(c2.w);
    float weights[2] : packoffset(c3);
    float afterArray : packoffset(c4.y);
    Pair pair : packoffset(c5);
    float afterStruct : packoffset(c5.z);
}
RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    result[0] = turn[id.x + 2].z;
    result[1] = afterMatrix;
    result[2] = weights[id.x + 1];
    result[3] = afterArray;
    result[4] = pair.both.y;
    result[5] = afterStruct;
}
