// slangc lets these pass, so they are errors only where the derivative is really taken.
RWStructuredBuffer<float> results;
void square(inout float x) { x *= x; }

[Differentiable] float neverDerived(float x) { square(x); return x; }
[Differentiable] float throughArgument(float x) { square(x); return x; } //~ error 41022
[Differentiable] float throughBits(float x) { return bit_cast<float2>(double(x)).y; } //~ error 41022

[Differentiable] float throughCapture(float x)
{
    let scale = (float y) => y * x; //~ error 41022
    return scale(2);
}

[BackwardDerivative(onlyBackward)] float half_done(float x) { return x; }
void onlyBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, d); }
[Differentiable] float throughOtherMode(float x) { return half_done(x); } //~ error 41022

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let x = diffPair(results[0], 1);
    results[0] = neverDerived(x.p) + fwd_diff(throughArgument)(x).d + fwd_diff(throughBits)(x).d;
    results[1] = fwd_diff(throughCapture)(x).d + fwd_diff(throughOtherMode)(x).d;
}
