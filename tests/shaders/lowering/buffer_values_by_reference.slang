// A struct in a buffer is passed on without being copied.
//@ input tables: f32 1 2 3 4 5 6 7 8 10 20 30 40 50 60 70 80
//@ expect results: f32 3 70
//@ lacks spirv: OpCopyLogical
//@ lacks spirv: OpVariable  Function
struct Table
{
    float entries[8];
    [noinline] float at(uint index) { return entries[index]; }
}

StructuredBuffer<Table> tables;
RWStructuredBuffer<float> results;

[noinline] float lookUp(Table table, uint index) { return table.at(index); }

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint id : SV_GroupIndex) { results[id] = lookUp(tables[id], 2 + 4 * id); }
