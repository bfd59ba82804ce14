// Initialiser lists, synthesised constructors, defaults, inheritance and bit fields.
//@ expect results: i32 12 9 7 13 8
struct Base { int a = 1; int b = a + 10; }
struct Derived : Base { int2 c; }
struct Counted { int count; __init() { count = 5; } }
struct Flags { uint low : 4; int signedPart : 4; uint high : 24; }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    Base base = { 2 };
    Derived flat = { 3, 4, 5, 6 };
    Counted counted;
    int2 pairs[] = { { 1 }, int2(2, 3) };
    Flags flags = {};
    flags.low = 0x1f;
    flags.signedPart = -2;
    Optional<int> held = { 8 };
    results[0] = base.b;
    results[1] = flat.a + flat.c.y;
    results[2] = counted.count + pairs.getCount();
    results[3] = flags.low + flags.signedPart + flags.high;
    results[4] = held.value;
}
