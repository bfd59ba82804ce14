//@ input keys: u64 4294967297 1 5
//@ expect results: i32 11 10 100
StructuredBuffer<uint64_t> keys;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(3, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    switch (keys[id.x])
    {
    case 0x100000001ull: results[id.x] += 1;
    case 1: results[id.x] += 10; break;
    default: results[id.x] = 100;
    }
}
