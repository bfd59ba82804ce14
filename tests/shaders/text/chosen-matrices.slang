//@ input rows: f32 1 2 3 4  5 6 7 8
//@ expect results: f32 11 15
StructuredBuffer<float4> rows;
RWStructuredBuffer<float2> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    let first = float2x2(rows[0]);
    let second = float2x2(rows[1]);
    results[0] = mul(lane > 0 ? first : second, float2(1));
}
