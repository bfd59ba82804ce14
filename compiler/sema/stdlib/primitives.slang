// The inputs and outputs of the geometry, tessellation, task and mesh stages.

[__type("stream", 0)]
struct PointStream<T>
{
    [mutating] [__op("emit_vertex")] void Append(T vertex);
    [mutating] [__op("end_primitive")] void RestartStrip();
}

[__type("stream", 1)]
struct LineStream<T>
{
    [mutating] [__op("emit_vertex")] void Append(T vertex);
    [mutating] [__op("end_primitive")] void RestartStrip();
}

[__type("stream", 2)]
struct TriangleStream<T>
{
    [mutating] [__op("emit_vertex")] void Append(T vertex);
    [mutating] [__op("end_primitive")] void RestartStrip();
}

[__type("patch", 0)]
struct InputPatch<T, let N : int>
{
    __subscript(uint index) -> T { [__op("element")] get; }
}

[__type("patch", 1)]
struct OutputPatch<T, let N : int>
{
    __subscript(uint index) -> T { [__op("element")] get; }
}

[__type("mesh_output", 0)]
struct OutputVertices<T, let N : uint>
{
    __subscript(uint index) -> T { [__op("element")] ref; }
}

[__type("mesh_output", 1)]
struct OutputIndices<T, let N : uint>
{
    __subscript(uint index) -> T { [__op("element")] ref; }
}

[__type("mesh_output", 2)]
struct OutputPrimitives<T, let N : uint>
{
    __subscript(uint index) -> T { [__op("element")] ref; }
}

[__stages("mesh")] [__op("set_mesh_output_counts")]
void SetMeshOutputCounts(uint vertexCount, uint primitiveCount);

[__stages("amplification")] [__op("dispatch_mesh")]
void DispatchMesh<P>(uint x, uint y, uint z, __constref P payload);
