// Extensions add members and conformances, to one type or to all that fit.
//@ expect results: i32 12 10
interface IWeight { int weight(); }
extension int : IWeight { int weight() { return this; } }
extension<T : IWeight, let N : int> T[N] : IWeight
{
    int weight() { int sum = 0; for (int i = 0; i < N; i++) sum += this[i].weight(); return sum; }
}
extension<T : IWeight> T { int doubled() { return 2 * weight(); } }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    int grid[2][2] = { { 1, 2 }, { 3, int(zero) } };
    results[0] = grid.doubled();
    results[1] = (5).doubled();
}
