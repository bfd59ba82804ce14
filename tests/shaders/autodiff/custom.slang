// Custom derivatives, one run backwards; higher orders; and a side effect that happens once.
//@ expect results: f32 120 1 12 12
static int calls = 0;
DifferentialPair<float> steepForward(DifferentialPair<float> x) { return diffPair(x.p, 10 * x.d); }
[Differentiable] [ForwardDerivative(steepForward)] float steep(float x) { return x; }
[Differentiable] float counted(float x) { calls++; return x * x * x; }
[Differentiable] float both(float x) { return counted(steep(x)); }
[Differentiable] float slope(float x) { return fwd_diff(counted)(diffPair(x, 1.0)).d; }

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    var x = diffPair(2.0 + zero);
    bwd_diff(both)(x, 1.0);
    results[0] = x.d;
    results[1] = calls;
    results[2] = fwd_diff(slope)(diffPair(2.0, 1.0)).d;
    bwd_diff(slope)(x, 1.0);
    results[3] = x.d;
}
