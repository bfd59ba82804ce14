[shader("compute")] [numthreads(1, 1, 1)]
void shift(uniform float3 by, RWStructuredBuffer<float3> points)
{
    points[0] += by;
}
