// A constant is rounded or wrapped to its own type before anything is made of it.
//@ expect seen: i32 44 1 1 4
struct Byte<let N : uint8_t> { static const int value = N; }
struct Switch<let On : bool> { static const int value = On; }
int takesOn(Switch<true> it) { return 1; }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    const int rounded = int(33554435.0);
    Switch<4> on;
    seen[0] = Byte<300>.value;
    seen[1] = Switch<4>.value;
    seen[2] = takesOn(on);
    seen[3] = rounded - 33554432;
}
