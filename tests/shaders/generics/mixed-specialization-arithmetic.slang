// A constant made from specialization constants is computed in the types that its expression has.
//@ targets spirv glsl
//@ constant small: 200
//@ expect results: i32 456 -3 -1 1
RWStructuredBuffer<int> results;

[SpecializationConstant] const uint small = 1;
[SpecializationConstant] const int negative = -6;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let widened = uint8_t(small) + 256;
    let halved = int(small - 206) / 2;
    let high = int((int64_t(negative) - small) >> 32);
    let isBelow = negative < uint16_t(small);
    results[0] = widened;
    results[1] = halved;
    results[2] = high;
    results[3] = isBelow;
}
