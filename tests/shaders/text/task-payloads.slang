//@ targets spirv glsl hlsl metal
// Direct3D wants a payload to be a struct and the counts of a mesh to be set once, and DXC cannot copy every payload.
struct Corner { float4 position : SV_Position; }
struct Colors { float4 few[2]; float2 many[20]; }

groupshared uint visible[32];
groupshared Colors palette;

[shader("amplification")] [numthreads(32, 1, 1)]
void withArray(uint index : SV_GroupIndex)
{
    visible[index] = index;
    DispatchMesh(1, 1, 1, visible);
}

[shader("amplification")] [numthreads(1, 1, 1)]
void withLocal(uint3 group : SV_GroupID)
{
    Colors colors = {};
    colors.few[group.x] = 1;
    DispatchMesh(1, 1, 1, colors);
}

[shader("amplification")] [numthreads(1, 1, 1)]
void withCopies(uint3 group : SV_GroupID)
{
    palette = {};
    Colors colors = palette;
    colors.many[group.x] = 1;
    palette = colors;
    DispatchMesh(1, 1, 1, palette);
}

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void readsWhole(uint index : SV_GroupIndex, in payload Colors given, out vertices Corner corners[3],
    out indices uint3 triangles[1])
{
    SetMeshOutputCounts(3, 1);
    Colors colors = given;
    colors.few[0] += 1;
    corners[index].position = colors.few[index & 1];
    triangles[0] = uint3(0, 1, 2);
}

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void meshMain(uint index : SV_GroupIndex, in payload uint given[32], out vertices Corner corners[3],
    out indices uint3 triangles[1])
{
    if (given[0] == 0)
    {
        SetMeshOutputCounts(0, 0);
        return;
    }
    SetMeshOutputCounts(3, 1);
    corners[index].position = given[index];
    triangles[0] = uint3(0, 1, 2);
}
