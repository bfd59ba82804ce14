// WGSL works out an expression of constants or `override`s even where it never runs. None of these may be refused.
//@ targets spirv wgsl glsl metal cpp
//@ input given: i32 0 9
//@ expect results: i32 7 7 7 7 7 7 7 7 7 7 7 -1073741824 3 7
[vk::constant_id(0)] const int NONE = 0;
[vk::constant_id(1)] const uint WIDE = 40;
[vk::constant_id(2)] const float HUGE = 3e38;
[vk::constant_id(3)] const int THREE = 3;
StructuredBuffer<int> given;
RWStructuredBuffer<int> results;
static int share = NONE != 0 ? 12 / NONE : 7;
static float farthest = 1.0 / 0.0;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 10; i++)
        results[i] = 7;
    int four[4] = { given[0], 1, 2, 3 };
    if (given[0] != 0)
    {
        results[0] = 12 / NONE + 12 % NONE;
        results[1] = given[1] / NONE + (given.Load(1).xx / int2(NONE, 1)).x;
        results[2] = int(1u << WIDE) + (given[1] >> WIDE) + (THREE >> WIDE);
        results[3] = int(HUGE * 10.0) + int(1.0 / NONE) + int(sqrt(float(NONE) - 1.0));
        results[4] = four[WIDE];
        results[5] = clamp(given[1], THREE, NONE) + clamp(given[1], 2, 1);
        results[6] = int(bitfieldExtract(uint(given[1]), WIDE, 4));
        results[7] = int(ldexp(float(given[1]), 200));
        results[8] = (-2147483647 - 1 + NONE) / (NONE - 1);
        results[9] = int(asfloat(0x7f800000u + uint(NONE)));
        share = 0;
        farthest = 0;
    }
    results[10] = share;
    results[11] = THREE << 30;
    results[12] = 10 / THREE;
    results[13] = isinf(farthest) ? 7 : 0;
}
