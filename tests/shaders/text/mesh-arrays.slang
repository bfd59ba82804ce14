// Arrays and matrices among a mesh's outputs, and a task shader that dispatches from two places.
//@ contains wgsl: @location(1) normals_1: vec3<f32>
struct Vertex
{
    float4 position : SV_Position;
    float3 normals[2];
    float2x2 turn;
}

struct Primitive
{
    float4 tints[2];
    uint rate : SV_ShadingRate; //~ warning 55210 wgsl metal
}

struct Payload
{
    float sizes[3];
}

groupshared Payload staged;

[shader("amplification")] [numthreads(1, 1, 1)]
void task(uint3 group : SV_GroupID)
{
    staged.sizes = { 1, 2, 3 };
    if (group.x > 0)
        DispatchMesh(0, 0, 0, staged);
    else
        DispatchMesh(1, 1, 1, staged);
}

[shader("mesh")] [outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload given, OutputVertices<Vertex, 3> vertices,
    OutputIndices<uint3, 1> triangles, OutputPrimitives<Primitive, 1> primitives)
{
    SetMeshOutputCounts(3, 1);
    vertices[id] = { float4(given.sizes[id]), { float3(0), float3(1) }, float2x2(1, 0, 0, 1) };
    vertices[id].normals[id & 1].y = 2;
    if (id != 0)
        return;
    triangles[0] = uint3(0, 1, 2);
    primitives[0].tints[id] = 1;
    primitives[0].rate = 5;
}
