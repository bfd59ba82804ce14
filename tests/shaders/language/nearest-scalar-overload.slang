// Between scalar types, the overload that slangc picks.
//@ targets spirv
//@ expect seen: i32 64 0 2 1 2
int width(uint x) { return 32; }
int width(int64_t x) { return 64; }
int signOf(uint64_t x) { return 0; }
int signOf(int64_t x) { return 1; }
int kind(bool x) { return 1; }
int kind(half x) { return 2; }
int mask(uint16_t x) { return 1; }
int mask(float x) { return 2; }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int count = 3;
    seen[0] = width(5);
    seen[1] = signOf(true);
    seen[2] = kind(count);
    seen[3] = mask(-1);
    seen[4] = mask(70000);
}
