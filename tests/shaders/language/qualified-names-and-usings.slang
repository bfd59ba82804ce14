// A qualified name reaches what the scope's `using`s bring in, and functions overload across both.
//@ expect results: i32 1 2 3 1 5 4 6 7
RWStructuredBuffer<int> results;

namespace whole
{
    int pick(int x) { return 1; }
    int tie() { return 8; }
    int only() { return 5; }
    static const int count = 4;
    struct Pair { int first; }
}

namespace mixed
{
    using namespace whole;
    int pick(float x) { return 2; }
    int tie() { return 7; }
}

using namespace whole;
int pick(float x) { return 3; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    ::Pair pair = { 6 };
    results[0] = mixed::pick(1);
    results[1] = mixed::pick(1.0);
    results[2] = ::pick(1.0);
    results[3] = ::pick(1);
    results[4] = ::only();
    results[5] = ::count;
    results[6] = pair.first;
    results[7] = mixed::tie();
}
