// A read that may come before any write is undefined, but the code stays valid, and what was written is kept.
//@ input results: i32 1 0
//@ expect results: i32 5 7
RWStructuredBuffer<int> results;

[noinline] void raise(out int level) { level += 1; }
[noinline] void maybe(out int level, bool gives) { if (gives) level = 7; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    int lost, given;
    raise(lost);
    maybe(given, results[0] > 0);
    results[0] = 5;
    results[1] = given;
    if (lane > 0)
        results[0] = lost;
}
