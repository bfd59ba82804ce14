//@ targets spirv glsl
//@ expect results: i32 2
[vk::constant_id(0)] const uint16_t count = 3;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    int items[count];
    for (int i = 0; i < count; i++)
        items[i] = i;
    results[0] = items[index + 2];
}
