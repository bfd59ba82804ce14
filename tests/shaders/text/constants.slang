//@ targets spirv wgsl glsl metal cpp
//@ constant count: 5
//@ constant scale: 1.5
//@ expect results: f32 11 7.5
//@ contains wgsl: override count
//@ contains metal: function_constant(3)
//@ contains glsl: constant_id = 3
[vk::constant_id(3)] const int count = 2;
[vk::constant_id(4)] const float scale = 1;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = count * 2 + 1;
    results[1] = scale * count;
}
