// A field may lie in the padding after the last row of a matrix, also where that ends an array or a struct.
//@ targets spirv hlsl
//@ input Frame: f32 1 2 3 0 4 5 6 7 10 20 0 0 30 40 50 0
//@ expect results: f32 6 7 15 40 50
struct Inner { row_major float2x2 shear; }
cbuffer Frame
{
    row_major float2x3 turn : packoffset(c0);
    float scale : packoffset(c1.w);
    Inner inner : packoffset(c2);
    float bias : packoffset(c3.z);
}
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Inner copy = inner;
    results[0] = turn[1][2];
    results[1] = scale;
    results[2] = mul(turn, float3(1, 1, 1)).y;
    results[3] = determinant(copy.shear) < 0 ? copy.shear[1].y : 0;
    results[4] = bias;
}
