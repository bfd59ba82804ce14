//@ expect numbers: i32 1 2 3 7 7 2 9 6 5 21
RWStructuredBuffer<int> numbers;

[ForceInline] int kind(int value) { return 1; }
[ForceInline] int kind(int64_t value) { return 2; }
[ForceInline] int kind(intptr_t value) { return 3; }

int firstSeen(int value)
{
    static int first = value;
    return first;
}

struct Sample { int2 position; int weight; };
struct Dial { int stored; property int setting { get { return stored; } set(value) { stored = value; } } };

[__NonCopyableType] struct Ticket { int number; };
Ticket issue(int number) { __return_val.number = number; }

T mix<T : IInteger>(T a, T b) { return (a << 1) ^ b; }

extension<each A, each B> Tuple<int, expand each A, expand each B>
{
    static int halves() { return 10 * countof(A) + 1; }
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    static_assert(kind(1l) == 1 && kind(1z) == 3, "suffixes");
    numbers[0] = kind(1l);
    numbers[1] = kind(1ll);
    numbers[2] = kind(1z);
    numbers[3] = firstSeen(numbers[0] + 6);
    numbers[4] = firstSeen(0);
    Sample samples[] = {1, 2, 3, 4, 5, 6};
    numbers[5] = samples.getCount();
    Dial dial = {};
    dial.setting = int[](8, 9)[1];
    numbers[6] = dial.setting;
    numbers[7] = issue(6).number;
    numbers[8] = mix(int2(1, 2), int2(0, 1)).y;
    numbers[9] = makeTuple(0, 1.0, 2.0, true, false).halves();
}
