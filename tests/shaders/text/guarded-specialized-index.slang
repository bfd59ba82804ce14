// A constant index is past the default length of an array, under a test that skips it.
//@ targets spirv wgsl glsl hlsl cpp
//@ expect result: i32 4
[vk::constant_id(0)] const int COUNT = 3;
groupshared int some[COUNT];
RWStructuredBuffer<int> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    some[2] = 4;
    result[0] = some[2];
    if (COUNT > 5)
        result[0] += some[5];
}
