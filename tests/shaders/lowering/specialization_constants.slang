// Expressions of specialization constants follow the values that the pipeline gives them.
//@ targets spirv wgsl glsl cpp
//@ constant count: 3
//@ constant scale: 2.5
//@ constant isDoubled: 1
//@ expect results: i32 7 14 7 1
//@ contains spirv: OpSpecConstantOp
[vk::constant_id(0)] const int count = 1;
[vk::constant_id(1)] const float scale = 1;
[vk::constant_id(2)] const bool isDoubled = false;
static const int odd = count * 2 + 1;
static const uint picked = isDoubled ? uint(odd) << 1 : 0;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = odd;
    results[1] = picked;
    results[2] = int(scale * count);
    results[3] = count > 2;
}
