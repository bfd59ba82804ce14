// A loop that outruns its `[MaxIters]` stays within its tape: on the CPU, the sanitizer would see it stray.
//@ targets spirv cpp
//@ input inputs: f32 1 40
//@ expect results: f32 40 4 12
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

[Differentiable] float outruns(float x, int turns)
{
    float y = 1;
    [MaxIters(2)] for (int i = 0; i < turns; i++)
    {
        y *= x;
        results[0] += 1;
    }
    return y;
}

// The counter starts at 2, not at 2.5.
[Differentiable] float fromRounded(float x)
{
    float start = 2.5;
    start += 0;
    float y = 1;
    for (int i = int(start); i <= 5; i++)
        y *= x;
    return y;
}

// The counters say how often these run, whatever is promised.
[Differentiable] float counted(float x)
{
    float y = 1;
    [MaxIters(2)] for (int i = 0; i < 5; i++)
        y *= x;
    for (int i = 1; i < 8; i *= 2)
        y *= x;
    for (uint i = 8; i > 0; i >>= 1)
        y *= x;
    return y;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(inputs[0]);
    bwd_diff(outruns)(x, int(inputs[1]), 1);
    bwd_diff(fromRounded)(x, 1);
    results[1] = x.d;
    bwd_diff(counted)(x, 1);
    results[2] = x.d;
}
