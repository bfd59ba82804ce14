// Each limit is 2 at first, so a tape sized by that would be too short.
RWStructuredBuffer<float> results;
static int shared;
void grow(out int limit) { limit = 9; }
void growShared() { shared = 9; }

[Differentiable] float power(float x)
{
    int limit = 2;
    grow(limit);
    for (int i = 0; i < limit; i++) //~ error 30510
        x *= x;
    shared = 2;
    growShared();
    [ForceUnroll] for (int i = 0; i < shared; i++) //~ error 30510
        x *= x;
    return x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(1.0);
    bwd_diff(power)(x, 1);
    results[0] = x.d;
}
