// A scalar in a vector's tail, a bool, and a matrix each way round, written through one layout on every target.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input items: f32 1 2 3 4  u32 1 0  f32 5 6 7 8 9 10  0 0 0 0  11 12 13 0 14 15 16 0  f32 0*24
//@ expect items: f32 _*24  f32 1 2 3 4  u32 0 _  f32 5 6 7 80 9 10  _*4  11 12 13 _ 14 15 160 _
struct Item
{
    float3 position;
    float weight;
    bool isVisible;
    column_major float2x3 columns;
    uint unused[4];
    row_major float2x3 rows;
}
RWStructuredBuffer<Item> items;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    items[1] = items[0];
    items[1].isVisible = !items[1].isVisible;
    items[1].columns[id + 1][id + 1] *= 10;
    items[1].rows[id + 1][id + 2] *= 10;
}
