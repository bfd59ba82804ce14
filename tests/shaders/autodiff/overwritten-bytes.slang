// The callee cannot run again in the backward sweep: what it read has changed by then.
//@ input weights: f32 2
//@ expect results: f32 2
RWByteAddressBuffer weights;
RWStructuredBuffer<float> results;

[Differentiable] float weigh(float x) { return x * no_diff weights.Load<float>(0); }

[Differentiable] float weighOnce(float x)
{
    let weighed = weigh(x);
    weights.Store<float>(0, 5);
    return weighed;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(1.0);
    bwd_diff(weighOnce)(x, 1);
    results[0] = x.d;
}
