//@ expect result: f32 0 0.5 1
[Differentiable] float magnitude(float x) { return abs(x); }
[Differentiable] float rectified(float x) { return max(x, 0.0); }
[Differentiable] float clamped(float x) { return saturate(x); }

RWStructuredBuffer<float> result;

// Where a function has no derivative, the value is slangc's.
[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let zero = diffPair(0.0, 1.0);
    result[0] = fwd_diff(magnitude)(zero).d;
    result[1] = fwd_diff(rectified)(zero).d;
    result[2] = fwd_diff(clamped)(zero).d;
}
