// Packs of types and of values, and tuples.
//@ expect results: i32 6 0 27 11 1
int sum<each T : IInteger>(expand each T values) { int total = 0; expand total += (each values).toInt(); return total; }
int product<let each N : int>() { int result = 1; expand result *= each N; return result + countof(N); }
Tuple<expand each T> doubled<each T : IArithmetic>(expand each T values) { return makeTuple(expand each values + each values); }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    results[0] = sum(1, 2u, int(zero) + 3);
    results[1] = sum();
    results[2] = product<2, 3, 4>();
    let pair = doubled(4, 1.5);
    results[3] = pair._0 + int(pair._1);
    results[4] = makeTuple(1, 2) < makeTuple(1, 3) ? 1 : 0;
}
