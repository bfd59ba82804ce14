// Specialization constants within vectors, arrays, structs and initialisers, and the remainder of a negative one.
//@ targets spirv glsl wgsl metal
//@ constant count: 7
//@ constant gain: 2.5
//@ expect results: i32 -4 8 3 49 14 5 -1
[SpecializationConstant] const int count = 1;
[SpecializationConstant] const float gain = 1;

struct Setting
{
    int twice;
    float gain;
}

static const int2 pair = int2(count, -count / 2 - 1);
static const int table[2] = { count + 1, count % 4 };
static const Setting setting = { 2 * count, gain };
static int square = count * count;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    results[0] = pair[id.x + 1];
    results[1] = table[id.x];
    results[2] = table[id.x + 1];
    results[3] = square;
    results[4] = setting.twice;
    results[5] = int(2 * setting.gain);
    results[6] = -count % 2;
}
