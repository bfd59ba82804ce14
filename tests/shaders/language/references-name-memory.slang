// A `__ref` parameter is the memory itself, however else the function reaches that.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input inputs: i32 2
//@ expect results: i32 18 18 18
StructuredBuffer<int> inputs;
RWStructuredBuffer<int> results;
static int total;

void mix(__ref int a, __ref int b) { for (int i = 0; i < inputs[0]; i++) { a += 1; b *= 2; } }
[noinline] void mixWithTotal(__ref int a) { for (int i = 0; i < inputs[0]; i++) { a += 1; total *= 2; } }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int values[3] = { 3, 3, 3 };
    mix(values[inputs[0]], values[2]);
    results[0] = values[2];
    total = 3;
    mixWithTotal(total);
    results[1] = total;
    results[2] = 3;
    mix(results[2], results[inputs[0]]);
}
