// Both modes agree through loops, early exits, `switch` and `inout`.
//@ expect results: f32 12 12 4 4 0.87758 0.87758
[Differentiable] void square(inout float x) { x *= x; }
[Differentiable] float f(float x, int mode)
{
    float total = 0;
    [MaxIters(4)] for (int i = 0; ; i++)
    {
        if (i == 1)
            continue;
        if (i == 3)
            break;
        total += x * (i + 1);
    }
    switch (mode)
    {
    case 0: square(total);
    case 1: return total * x;
    }
    return sin(x);
}

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    for (int mode = 0; mode < 3; mode++)
    {
        var x = diffPair(0.5 + zero);
        bwd_diff(f)(x, mode, 1.0);
        results[2 * mode] = x.d;
        results[2 * mode + 1] = fwd_diff(f)(diffPair(0.5, 1.0), mode).d;
    }
}
