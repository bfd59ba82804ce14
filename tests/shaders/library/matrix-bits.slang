//@ input matrices: f32 1 3 2 4
//@ expect result: f32 1 2 3 4  1 3 2 4
StructuredBuffer<float2x2> matrices;
RWStructuredBuffer<float4> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    // The first goes by rows, and the second as memory does.
    result[0] = bit_cast<float4>(matrices[0]);
    result[1] = reinterpret<float4>(matrices[0]);
}
