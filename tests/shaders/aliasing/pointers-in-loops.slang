// A loop sees what its earlier turns wrote through a pointer to a local.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input turns: i32 3
//@ expect results: i32 2 4 4 8
StructuredBuffer<int> turns;
RWStructuredBuffer<int> results;

void doubleInto(int* start, int count)
{
    for (int i = 0; i < count; i++)
        *(start + i) = *start * 2;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int row[3] = { 1, 0, 0 };
    doubleInto(&row[0], turns[0]);
    for (int i = 0; i < 3; i++)
        results[i] = row[i];

    int total = 1;
    for (int i = 0; i < turns[0]; i++)
    {
        int before = total;
        int* address = &total;
        *address = before * 2;
    }
    results[3] = total;
}
