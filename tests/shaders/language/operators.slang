// Conversions and overloads pick what slangc picks.
//@ expect results: i32 4 213 5 0 32 1
struct Metres { int value; }
Metres operator+(Metres a, Metres b) { return { a.value + b.value }; }
int kind(int x) { return 1; }
int kind(uint x) { return 2; }
int kind(float x) { return 3; }
[Flags] enum Side { Left, Right, Top }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    Metres length = { 2 };
    length += length;
    results[0] = length.value;
    results[1] = kind(1 + zero) * 100 + kind(true + true) * 10 + kind(1 + 0.5);
    results[2] = int(Side.Left | Side.Top);
    int calls = 0;
    results[3] = (zero == 1 && ++calls > 0) ? -1 : calls;
    int2x2 cells = int2x2(1, 2, 3, 4);
    cells._m01_m10 = cells._21_12;
    results[4] = cells[0][1] * 10 + cells[1][0];
    results[5] = bit_cast<int>(8388608.5000000000000000001f) & 1;
}
