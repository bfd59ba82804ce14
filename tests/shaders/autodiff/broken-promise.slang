// A loop that outruns its `[MaxIters]` stays within its tape: on the CPU, the sanitizer would see it stray.
//@ targets spirv cpp
//@ input inputs: f32 1 40
//@ expect results: f32 40 4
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

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(inputs[0]);
    bwd_diff(outruns)(x, int(inputs[1]), 1);
    bwd_diff(fromRounded)(x, 1);
    results[1] = x.d;
}
