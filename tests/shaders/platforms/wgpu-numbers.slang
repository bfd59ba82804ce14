// 16-bit integers wrap and shift in their own width, and a `double` passes through 64-bit integers.
//@ targets spirv wgsl glsl
//@ input given: i32 70000 -3 40000
//@ expect results: i32 4464 -2 14464 25536 -25536 15360 -3 1074266112 9 -25536 3 5 40000 -3 80000
StructuredBuffer<int> given;
RWStructuredBuffer<int> results;
static const uint16_t LARGE = 65535;

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    int16_t negative = int16_t(given[1]);
    uint16_t large = uint16_t(given[2]);
    results[0] = uint16_t(given[0]);
    results[1] = negative >> 1;
    results[2] = uint16_t(large + large);
    results[3] = uint16_t(-large);
    results[4] = int16_t(large);
    results[5] = asuint16(half(negative + 4));
    results[6] = int(int64_t(double(int64_t(negative) << 40)) >> 40);
    uint low, high;
    asuint(-double(negative), low, high);
    results[7] = high + low;
    results[8] = countbits(uint16_t(LARGE - large)) - 2;
    results[9] = bit_cast<int16_t2>(uint(large) << 16).y;
    results[10] = max(abs(negative), int16_t(1));
    results[11] = dot(int16_t2(negative, 2), int16_t2(-1, 1));
    results[12] = large;
    results[13] = int(uint(negative));
    results[14] = dot(int2(uint16_t2(large)), int2(1));
}
