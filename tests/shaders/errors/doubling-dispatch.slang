// A generic function is compiled for each combination of the types that its arguments may hold.
interface I { int get(); }
struct A : I { int get() { return 1; } }
struct B : I { int get() { return 2; } }
I pick(uint k) { if (k > 0) return A(); return B(); }
int first<T0 : I, T1 : I, T2 : I, T3 : I, T4 : I, T5 : I, T6 : I, T7 : I, T8 : I, T9 : I, T10 : I, T11 : I, T12 : I>(
    T0 a0, T1 a1, T2 a2, T3 a3, T4 a4, T5 a5, T6 a6, T7 a7, T8 a8, T9 a9, T10 a10, T11 a11, T12 a12)
{ return a0.get(); }

RWStructuredBuffer<int> results;
#define P pick(id.x)
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { results[0] = first(P, P, P, P, P, P, P, P, P, P, P, P, P); } //~ error 39997
