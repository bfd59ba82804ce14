// Typed loads and stores of a byte-address buffer become word accesses.
//@ input bytes: f32 1 2 3 i32 -4 u32 1 0 0
//@ expect bytes: f32 1 2 3 i32 -4 u32 1 f32 3 2
//@ expect results: f32 6 -4 1
struct Item
{
    float3 position;
    int count;
    bool isSet;
}

RWByteAddressBuffer bytes;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    let item = bytes.Load<Item>(id);
    results[0] = dot(item.position, float3(1));
    results[1] = item.count;
    results[2] = item.isSet ? 1 : 0;
    bytes.Store(20 + id, item.position.zy);
}
