// tests/tests/draw.rs draws with these: the task shader starts a mesh for each half, red on the left and blue on the
// right. Each covers its half with two triangles, and culls the upper right one.
struct Payload
{
    float3 colors[2];
}

struct Corner
{
    float4 position : SV_Position;
}

struct Face
{
    float3 color : COLOR;
    bool isCulled : SV_CullPrimitive;
}

groupshared Payload halves;

[shader("amplification")] [numthreads(2, 1, 1)]
void taskMain(uint index : SV_GroupIndex)
{
    halves.colors[index] = float3(1 - index, 0, index);
    GroupMemoryBarrierWithGroupSync();
    DispatchMesh(2, 1, 1, halves);
}

void place(out Corner corner, float2 position)
{
    corner.position.xy = position;
    corner.position.zw = float2(0, 1);
}

[shader("mesh")] [numthreads(4, 1, 1)] [outputtopology("triangle")]
void meshMain(uint index : SV_GroupIndex, uint3 group : SV_GroupID, in payload Payload payload,
    OutputVertices<Corner, 4> corners, OutputIndices<uint3, 2> triangles, OutputPrimitives<Face, 2> faces)
{
    SetMeshOutputCounts(4, 2);
    place(corners[index], float2(float(group.x + (index & 1)) - 1, float(index & 2) - 1));
    if (index < 2)
    {
        triangles[index] = uint3(0, 1, 2) + index;
        faces[index].color = payload.colors[group.x];
        // lavapipe crashes on a computed value here.
        if (index == 1)
            faces[index].isCulled = true;
        else
            faces[index].isCulled = false;
    }
}

[shader("fragment")]
float4 fragmentMain(float3 color : COLOR) : SV_Target { return float4(color, 1); }
