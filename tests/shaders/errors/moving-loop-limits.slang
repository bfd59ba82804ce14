// A tape sized by the first look at these loops would be too short.
RWStructuredBuffer<float> results;

[Differentiable] float grown(float x)
{
    int count = 2;
    for (int i = 0; i < count; i++) //~ error 30510
    {
        count += i < 3;
        x *= x;
    }
    for (int i = 0; i < 4; i += 2, i--) //~ error 30510
        x *= x;
    return x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(1.0);
    bwd_diff(grown)(x, 1);
    results[0] = x.d;
}
