// Arithmetic on 32-bit specialization constants may have 64 bits, also where no constant may.
//@ constant seed: 4000000000
//@ expect results: u32 1 3 1 0 4000000000 7 4294967295
RWStructuredBuffer<uint> results;

[SpecializationConstant] const uint seed = 1;
[SpecializationConstant] const int negative = -6;
static const uint64_t spread = uint64_t(seed) * 4;
static uint64_t state = uint64_t(seed) << 32;

uint high(uint64_t value) { return uint(value >> 32); }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    results[0] = seed == 4000000000;
    results[1] = high(spread);
    uint64_t pair[2] = { spread, spread - 3 };
    results[2] = uint(pair[index + 1] & 3);
    results[3] = bool(spread & 1);
    state += index;
    results[4] = high(state);
    results[5] = spread > 0xffffffffull ? 7 : 8;
    results[6] = high(int64_t(negative) / 2 % 5);
}
