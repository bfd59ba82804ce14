// A task shader drops the meshlets that face away, and a mesh shader draws each of the others in a colour of its own.

/// Vertices along one side of a meshlet, which is a square patch of a grid.
static const uint SIDE = 5;
/// Meshlets that one task workgroup looks at.
static const uint BATCH = 32;
static const uint TRIANGLES = 2 * (SIDE - 1) * (SIDE - 1);

struct Vertex
{
    float3 position;
    float3 normal;
}

struct Scene
{
    float4x4 viewProjection;
    float3 eye;
    /// `SIDE * SIDE` for each meshlet, row by row.
    StructuredBuffer<Vertex> vertices;
}

ParameterBlock<Scene> scene;

struct Visible
{
    uint meshlets[BATCH];
}

groupshared Visible visible;
groupshared uint visibleCount;

[shader("amplification")] [numthreads(BATCH, 1, 1)]
void cull(uint meshlet : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    if (lane == 0)
        visibleCount = 0;
    GroupMemoryBarrierWithGroupSync();
    let middle = scene.vertices[meshlet * SIDE * SIDE + SIDE * SIDE / 2];
    if (dot(middle.normal, normalize(scene.eye - middle.position)) > -0.5)
    {
        uint slot;
        InterlockedAdd(visibleCount, 1, slot);
        visible.meshlets[slot] = meshlet;
    }
    GroupMemoryBarrierWithGroupSync();
    DispatchMesh(visibleCount, 1, 1, visible);
}

struct Corner
{
    float4 position : SV_Position;
    float3 normal : NORMAL;
    nointerpolation uint meshlet : MESHLET;
}

[shader("mesh")] [numthreads(TRIANGLES, 1, 1)] [outputtopology("triangle")]
void expand(uint group : SV_GroupID, uint lane : SV_GroupIndex, in payload Visible batch,
    OutputVertices<Corner, SIDE * SIDE> corners, OutputIndices<uint3, TRIANGLES> triangles)
{
    SetMeshOutputCounts(SIDE * SIDE, TRIANGLES);
    let meshlet = batch.meshlets[group];
    if (lane < SIDE * SIDE)
    {
        let vertex = scene.vertices[meshlet * SIDE * SIDE + lane];
        corners[lane] = { mul(scene.viewProjection, float4(vertex.position, 1)), vertex.normal, meshlet };
    }
    let first = lane / 2 + lane / 2 / (SIDE - 1);
    triangles[lane] = first + (lane % 2 == 0 ? uint3(0, 1, SIDE) : uint3(1, SIDE + 1, SIDE));
}

[shader("fragment")]
float4 shade(Corner corner) : SV_Target
{
    let color = 0.5 + 0.45 * cos(corner.meshlet * 2.4 + float3(0, 2, 4));
    let light = 0.1 + saturate(dot(normalize(corner.normal), normalize(float3(1, 2, 1))));
    return float4(color * light, 1);
}
