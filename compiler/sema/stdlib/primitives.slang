// The inputs and outputs of the geometry, tessellation, task and mesh stages.

[__type("stream", "points")]
struct PointStream<T>
{
    [mutating] [__op("emit_vertex")] void Append(T vertex);
    [mutating] [__op("end_primitive")] void RestartStrip();
}

[__type("stream", "lines")]
struct LineStream<T>
{
    [mutating] [__op("emit_vertex")] void Append(T vertex);
    [mutating] [__op("end_primitive")] void RestartStrip();
}

[__type("stream", "triangles")]
struct TriangleStream<T>
{
    [mutating] [__op("emit_vertex")] void Append(T vertex);
    [mutating] [__op("end_primitive")] void RestartStrip();
}

[__type("patch", "input")]
struct InputPatch<T, let N : int>
{
    __subscript(uint index) -> T { [__op("element")] get; }
}

[__type("patch", "output")]
struct OutputPatch<T, let N : int>
{
    __subscript(uint index) -> T { [__op("element")] get; }
}

[__type("mesh_output", "vertices")]
struct OutputVertices<T, let N : uint>
{
    __subscript(uint index) -> T { [__op("element")] ref; }
}

[__type("mesh_output", "indices")]
struct OutputIndices<T, let N : uint>
{
    __subscript(uint index) -> T { [__op("element")] ref; }
}

[__type("mesh_output", "primitives")]
struct OutputPrimitives<T, let N : uint>
{
    __subscript(uint index) -> T { [__op("element")] ref; }
}

[__stages("mesh")] [__op("set_mesh_output_counts")]
void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);

[__stages("amplification")] [__op("dispatch_mesh")]
void DispatchMesh<P>(uint x, uint y, uint z, __constref P payload);

// Only Direct3D has these helpers for a patch constant function.
[__on("hlsl", "ProcessIsolineTessFactors")]
void ProcessIsolineTessFactors(float detail, float density, out float roundedDetail, out float roundedDensity);
[__on("hlsl", "ProcessTriTessFactorsAvg")]
void ProcessTriTessFactorsAvg(float3 edges, float scale, out float3 rounded, out float inside, out float raw);
[__on("hlsl", "ProcessTriTessFactorsMax")]
void ProcessTriTessFactorsMax(float3 edges, float scale, out float3 rounded, out float inside, out float raw);
[__on("hlsl", "ProcessTriTessFactorsMin")]
void ProcessTriTessFactorsMin(float3 edges, float scale, out float3 rounded, out float inside, out float raw);
[__on("hlsl", "ProcessQuadTessFactorsAvg")]
void ProcessQuadTessFactorsAvg(float4 edges, float scale, out float4 rounded, out float2 inside, out float2 raw);
[__on("hlsl", "ProcessQuadTessFactorsMax")]
void ProcessQuadTessFactorsMax(float4 edges, float scale, out float4 rounded, out float2 inside, out float2 raw);
[__on("hlsl", "ProcessQuadTessFactorsMin")]
void ProcessQuadTessFactorsMin(float4 edges, float scale, out float4 rounded, out float2 inside, out float2 raw);
[__on("hlsl", "Process2DQuadTessFactorsAvg")]
void Process2DQuadTessFactorsAvg(float4 edges, float2 scale, out float4 rounded, out float2 inside, out float2 raw);
[__on("hlsl", "Process2DQuadTessFactorsMax")]
void Process2DQuadTessFactorsMax(float4 edges, float2 scale, out float4 rounded, out float2 inside, out float2 raw);
[__on("hlsl", "Process2DQuadTessFactorsMin")]
void Process2DQuadTessFactorsMin(float4 edges, float2 scale, out float4 rounded, out float2 inside, out float2 raw);
