// What slangc lets pass, and code that began as HLSL or C relies on.
//@ expect seen: i32 3 4 0 6
#define NUMBERS typedef int Whole typedef float Real
NUMBERS static const Whole three = 3;

struct Bank<int Slot> { int size : register(cSlot); }
int larger(int This, int That) { return This > That ? This : That; }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    RayDesc ray = (RayDesc)0;
    Bank<1> bank = { 6 };
    seen[0] = int(Real(three));
    seen[1] = larger(4, 2);
    seen[2] = int(ray.TMax + ray.Origin.y);
    seen[3] = bank.size;
}
