// Bools, both matrix orders and padded arrays keep their values between a uniform buffer, a local and a storage buffer.
//@ input source: u32 1 0 0 0 f32 1 2 3 0 4 5 6 0 1 4 0 0 2 5 0 0 3 6 0 0 7 0 0 0 8 0 0 0
//@ expect copies: u32 1 _ _ _ f32 1 2 3 _ 4 5 6 _ 1 4 2 5 3 6 7 9
//@ expect results: f32 6 6 15
struct Data
{
    bool isSet;
    row_major float2x3 rows;
    column_major float2x3 columns;
    float list[2];
}

ConstantBuffer<Data> source;
RWStructuredBuffer<Data> copies;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    Data local = source;
    local.list[id + 1] += local.isSet ? 1 : 0;
    copies[0] = local;
    results[0] = source.rows[id + 1][2];
    results[1] = source.columns[id + 1][2];
    results[2] = mul(copies[0].columns, float3(1)).y;
}
