#language slang 2026
//@ expect results: i32 2 2 8 6 3 4 2 2 16 32 28
RWStructuredBuffer<int> results;

__ignored_block { this is { not } Slang }
__transparent_block { static const int FOUR = 4; }

struct Counter
{
    int count;
    property int next { [mutating] get { return ++count; } }
}
__prefix int operator&(Counter counter) { return counter.count + 6; }
int operator?:(Counter counter, int a, int b) { return counter.count + a + b; }

interface IKind { int kind(); }
extension<T : IArithmetic> T : IKind { int kind() { return 1; } }
extension<T : IFloat> T : IKind { int kind() { return 2; } }
int kindOf<T : IKind>(T value) { return value.kind(); }

interface IDefaulted { int value() { return 1; } }
struct Later : IDefaulted {}
extension Later { int value() { return 2; } }
int valueOf<T : IDefaulted>(T it) { return it.value(); }

struct Tailed { float2 wide; int narrow; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Counter counter = { 1 };
    results[0] = counter.next;
    results[1] = counter.count;
    results[2] = &counter;
    results[3] = counter ? 1 : 3;
    results[4] = (3,)._0;

    Conditional<int, true> present = FOUR;
    Optional<int> optional = present;
    highp int held = optional.value;
    results[5] = held;

    results[6] = kindOf(1.0);
    results[7] = valueOf(Later());
    results[8] = sizeof(Tailed, Std140DataLayout);
    results[9] = sizeof(float[2], Std140DataLayout);
    results[10] = sizeof(float3x2, Std430DataLayout);
}
