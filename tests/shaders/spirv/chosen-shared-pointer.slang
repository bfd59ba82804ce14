//@ targets spirv
//@ contains spirv: VariablePointers
//@ expect results: i32 1 2
groupshared int cells[2];
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    var cell = __getAddress(cells[0]);
    if (lane > 0)
        cell = __getAddress(cells[1]);
    *cell = lane + 1;
    GroupMemoryBarrierWithGroupSync();
    results[lane] = cells[lane];
}
