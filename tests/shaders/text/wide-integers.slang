// WGSL has 64-bit integers only as pairs of words.
// DXC itself turns them into floats wrongly, when it writes SPIR-V.
//@ targets spirv wgsl glsl metal cpp
//@ input given: i64 -81985529216486895 4886718345 36 -1
//@ expect seen: i64 -81985524329768550 -81985534103205240 -3689348809507692007 -16777216 -11259375 -1193047 72057593769492480 1985229329
//@ expect flags: i32 1 0 1 32  f32 4886718464 -81985529216486895
struct Results { int64_t2 sums; int64_t product, quotient, rest, shifted[3]; }
StructuredBuffer<int64_t> given;
RWStructuredBuffer<Results> seen;
RWStructuredBuffer<int> flags;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int64_t a = given[0], b = given[1], count = given[2];
    let ones = uint64_t(given[3]);
    seen[0].sums = a + int64_t2(b, -b);
    seen[0].product = a * b;
    seen[0].quotient = a / b;
    seen[0].rest = a % b;
    seen[0].shifted = { a >> count, int64_t(ones >> count) << (count - 8), max(int64_t(int(a)), int64_t(-float(count) * 1e9)) };
    flags[0] = int(a < b);
    flags[1] = int(uint64_t(a) < uint64_t(b));
    flags[2] = int(ones / uint64_t(a) == 1);
    flags[3] = firstbithigh(b);
    flags[4] = asint(float(b));
    flags[5] = asint(float(a));
}
