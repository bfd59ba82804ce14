// The text has the source's loops and conditions. The second `values` is read only within bounds, as C++ checks.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input values: i32 1 2 3
//@ expect seen: i32 3 6
//@ contains wgsl hlsl metal: while (count < limit && values[count] > 0
//@ contains glsl hlsl metal: for (int i = 0; i < count; i += 1)
StructuredBuffer<int> values;
RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let limit = values[2];
    int count = 0, sum = 0;
    while (count < limit && values[count] > 0)
        count++;
    for (int i = 0; i < count; i++)
        sum += values[i];
    seen[0] = count;
    seen[1] = sum;
}
