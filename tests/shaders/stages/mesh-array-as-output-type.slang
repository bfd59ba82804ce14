// A mesh shader's array can be passed as the type that says the same.
//@ targets spirv glsl hlsl
struct Vertex { float4 position : SV_Position; }

void join(OutputVertices<Vertex, 2> ends, OutputIndices<uint2, 1> segments)
{
    ends[0] = { float4(0) };
    ends[1] = { float4(1) };
    segments[0] = uint2(0, 1);
}

[shader("mesh")] [numthreads(1, 1, 1)] [OutputTopology("line")]
void segment(out vertices Vertex ends[2], out indices uint2 segments[1])
{
    SetMeshOutputCounts(2, 1);
    join(ends, segments);
}
