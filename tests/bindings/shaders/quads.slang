struct Payload
{
    float left;
}

struct Corner
{
    float4 position : SV_Position;
}

uniform float left;
groupshared Payload given;

[shader("amplification")] [numthreads(1, 1, 1)]
void launch()
{
    given.left = left;
    DispatchMesh(1, 1, 1, given);
}

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void cover(in payload Payload from, OutputVertices<Corner, 3> corners, OutputIndices<uint3, 1> triangles)
{
    SetMeshOutputCounts(3, 1);
    corners[0] = { float4(from.left, -2, 0, 1) };
    corners[1] = { float4(4, -2, 0, 1) };
    corners[2] = { float4(from.left, 6, 0, 1) };
    triangles[0] = uint3(0, 1, 2);
}

[shader("fragment")]
float4 paint() : SV_Target
{
    return float4(0, 1, 0, 1);
}
