// Type and value arguments are inferred, joined and defaulted.
//@ expect results: i32 9 4 12 3
T largest<T : IComparable, let N : int>(T items[N])
{
    T best = items[0];
    for (int i = 1; i < N; i++)
        best = items[i] > best ? items[i] : best;
    return best;
}
int bytes<T, U = T>(T a, T b) { return sizeof(U); }
int[N + 1] grown<let N : int>(int items[N]) { int[1 + N] longer = {}; longer[N] = N; return longer; }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    int items[3] = { 4, 9, int(zero) };
    results[0] = largest(items);
    results[1] = bytes(1, 2.0);
    results[2] = bytes<int, float3>(1, 2);
    let longer = grown(items);
    results[3] = longer[3];
}
