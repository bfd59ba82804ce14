// Arithmetic on a generic or linked constant wraps as its type does.
//@ expect results: u32 15 65535 1 3 255 15 15
//@ expect signs: i32 -2 -4
RWStructuredBuffer<uint> results;
RWStructuredBuffer<int> signs;

extern static const uint linked = 3;
[SpecializationConstant] const int specialized = -16;
[SpecializationConstant] const uint places = 2;

struct Mask<let N : uint> { static const uint top = (0 - N) >> 24; }

void fill<let N : uint, let M : int, let Wide : uint64_t>()
{
    const uint top = ~N >> 28;
    const uint quotient = (N - 5) / 65536;
    const bool isLarge = N - 5 > 0;
    const uint remainder = uint(M) % 7;
    const uint wideTop = uint(Wide >> 60);
    const int sign = (1 << (M + 32)) >> 30;
    results[0] = top;
    results[1] = quotient;
    results[2] = isLarge;
    results[3] = remainder;
    results[4] = Mask<N>.top;
    results[5] = wideTop;
    signs[0] = sign;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    fill<3, -1, 0xffffffffffffffffull>();
    const uint top = ~linked >> 28;
    const int shifted = specialized >> places;
    results[6] = top;
    signs[1] = shifted;
}
