// Conversions that hold whatever the generic arguments are.
//@ expect seen: i32 5 792 1 0 -2
vector<T, 2> halve<T : __BuiltinFloatingPointType>(float2 given) { vector<T, 2> own = given; return own / T(2); }
float2 plain<T : __BuiltinFloatingPointType>(vector<T, 2> own) { return own; }

int count<each T>(expand each T items) where T == int { return countof(T); }
int ends<each T>(expand each T items) where T == int where nonempty(T)
{
    int first = __first(items);
    return 100 * first + 10 * __last(items) + count(__trimLast(__trimFirst(items)));
}

groupshared Atomic<uint> flags;

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Optional<int> nothing = none;
    Optional<Optional<int>> known = nothing;
    flags = 0xffffffffll - 1;
    seen[0] = int(plain(halve<float>(float2(6, 10))).y);
    seen[1] = ends(7, 1, 1, 9);
    seen[2] = int(known.hasValue);
    seen[3] = int(known.value.hasValue);
    seen[4] = int(flags.load());
}
