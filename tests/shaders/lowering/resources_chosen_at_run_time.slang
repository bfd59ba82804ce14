// A buffer that is picked by a condition, in a loop, or from a local array.
//@ targets spirv wgsl glsl metal
//@ input left: i32 1 2
//@ input right: i32 10 20
//@ expect results: i32 1 20 12 21 10 2
StructuredBuffer<int> left;
StructuredBuffer<int> right;
RWStructuredBuffer<int> results;

int read(StructuredBuffer<int> buffer, uint index) { return buffer[index]; }

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    results[id] = read(id == 0 ? left : right, id);

    var current = left;
    int sum = 0;
    for (uint i = 0; i < 2; i++)
    {
        sum += current[i ^ id ^ 1];
        current = right;
    }
    results[2 + id] = sum;

    StructuredBuffer<int> both[2] = { right, left };
    results[4 + id] = both[id][id];
}
