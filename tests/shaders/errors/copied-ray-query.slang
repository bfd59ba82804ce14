// The two queries must not become one.
//@ targets spirv wgsl glsl metal
RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAG_NONE> near, far;
    near.Proceed();
    far.Proceed();
    var chosen = results[0] > 0 ? near : far; //~ error 55205
    results[1] = chosen.Proceed();
}
