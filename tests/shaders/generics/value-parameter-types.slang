// A value parameter's type may be any name for an integer, or come from its default.
//@ expect seen: i32 8 1 0
enum Filter { Nearest, Linear }
typealias Taps = uint;
struct Kernel<let F : Filter, let N : Taps> {}
extension<let F : Filter, let N : Taps> Kernel<F, N> { static int cost() { return (int(F) + 1) * N; } }

struct Defaults<let Wraps = true, let Last = 3u> { static int below() { return Wraps && Last - 4 > 0 ? 1 : 0; } }

struct Anything {}
struct Pattern<T> {}
extension<let N : int> Pattern<vector<Anything, N>> { static int lanes() { return N; } }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    seen[0] = Kernel<Filter.Linear, 4>.cost();
    seen[1] = Defaults<true>.below();
    seen[2] = Defaults<false, 3>.below();
}
