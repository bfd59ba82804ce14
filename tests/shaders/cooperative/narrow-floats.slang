// Rounding to nearest with ties to even, subnormal numbers, and what is too large.
//@ targets spirv glsl metal cpp
//@ input numbers: f32 1.0625 1.1875 -448 0.001953125 0.0029296875 500 70000 3.1415927
//@ expect e4m3: u32 0x38 0x3a 0xfe 0x01 0x02 0x7f 0x7f 0x45
//@ expect e5m2: u32 0x3c 0x3d 0xdf 0x18 0x1a 0x60 0x7c 0x42
//@ expect brain: u32 0x3f88 0x3f98 0xc3e0 0x3b00 0x3b40 0x43fa 0x4789 0x4049
//@ expect back: f32 1.25 -448 0.001953125 512 3.140625 1 -448 2
StructuredBuffer<float> numbers;
RWStructuredBuffer<uint> e4m3;
RWStructuredBuffer<uint> e5m2;
RWStructuredBuffer<uint> brain;
RWStructuredBuffer<float> back;

[shader("compute")] [numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    e4m3[i] = bit_cast<uint8_t>(FloatE4M3(numbers[i]));
    e5m2[i] = bit_cast<uint8_t>(FloatE5M2(numbers[i]));
    brain[i] = bit_cast<uint16_t>(BFloat16(numbers[i]));
    if (i > 0)
        return;
    for (int k = 0; k < 3; k++)
        back[k] = float(FloatE4M3(numbers[k + 1]));
    back[3] = float(FloatE5M2(BFloat16(numbers[5])));
    back[4] = float(BFloat16(numbers[7]));
    let pair = float2(vector<FloatE4M3, 2>(float2(numbers[0], numbers[2])));
    back[5] = pair.x;
    back[6] = pair.y;
    back[7] = sizeof(BFloat16);
}
