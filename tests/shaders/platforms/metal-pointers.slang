// No buffer holds a bare pointer, nor a pointer to one.
//@ targets metal
struct Table { float** grid; float* rows[2]; }
StructuredBuffer<float*> rows;
StructuredBuffer<DescriptorHandle<RWStructuredBuffer<float>>> handles;
ConstantBuffer<Table> table;
ConstantBuffer<float*> single;

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    float** grid = table.grid + 1;
    grid[0] = table.rows[1];
    rows[0][0] = table.grid[1][2] + *(float*)single;
    RWStructuredBuffer<float> found = handles[1];
    found[0] = **grid;
}
