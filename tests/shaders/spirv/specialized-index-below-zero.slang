// A pipeline's constant may make an index negative in a branch that is never taken.
//@ targets spirv wgsl
//@ input results: i32 4 0
//@ expect results: i32 4 1
[SpecializationConstant] const int count = 0;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    if (results[1] != 0)
        results[0] = results[count - 1];
    results[1] = 1;
}
