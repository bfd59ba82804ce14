RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAG_NONE> queries[2];
    results[1] = queries[results[0]].Proceed(); //~ error 55205 wgsl metal
}
