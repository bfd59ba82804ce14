// Outputs written a field, a swizzle and an `out` argument at a time, where the target takes them only whole.
//@ contains wgsl: @builtin(triangle_indices)
//@ contains metal: set_primitive(i,
struct Payload { float scale; uint first; }
struct Look { float3 color; float2 place; }
struct Vertex { float4 position : SV_Position; Look look; }
struct Primitive { nointerpolation uint material : MATERIAL; bool isCulled : SV_CullPrimitive; }
groupshared Payload staged;

[shader("amplification")] [numthreads(1, 1, 1)]
void task(uint group : SV_GroupID)
{
    staged = { 2, group };
    DispatchMesh(3, 1, 1, staged);
}

void paint(out Look look, float shade) { look = { float3(shade), float2(0) }; }

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint id : SV_GroupIndex, in payload Payload given, OutputVertices<Vertex, 3> vertices,
    OutputIndices<uint3, 1> triangles, OutputPrimitives<Primitive, 1> primitives)
{
    SetMeshOutputCounts(3, 1);
    vertices[id].position.xy = float2(id & 1, id >> 1) * given.scale;
    vertices[id].position.zw = float2(0, 1);
    paint(vertices[id].look, id);
    if (id == 0)
    {
        triangles[0] = uint3(0, 1, 2);
        primitives[0] = { given.first, false };
    }
}
