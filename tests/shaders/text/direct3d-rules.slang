// What Vulkan allows and Direct3D does not: spare tessellation factors, bare ray data and signed indices.
//@ targets spirv glsl hlsl
struct Point { float4 position : SV_Position; }
struct Factors { float outer[4] : SV_TessFactor; float inner[2] : SV_InsideTessFactor; }
struct Layered { float4 position : SV_Position; int layer : SV_RenderTargetArrayIndex; }

Factors factorsOf(InputPatch<Point, 3> patch) { return { { 1, 2, 3, 0 }, { patch[0].position.x, 0 } }; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factorsOf")]
Point control(InputPatch<Point, 3> patch, uint index : SV_OutputControlPointID) { return patch[index]; }

[shader("domain")] [domain("tri")]
Point evaluate(Factors factors, float3 weights : SV_DomainLocation, const OutputPatch<Point, 3> patch)
{
    return { patch[0].position * weights.x * factors.inner[0] };
}

[shader("geometry")] [maxvertexcount(1)]
void spread(point Point points[1], inout PointStream<Layered> stream) { stream.Append({ points[0].position, 2 }); }

[shader("callable")]
void brighten(inout float3 color) { color *= 2; }

[shader("closesthit")]
void hit(inout float3 color) { CallShader(0, color); }

[shader("intersection")]
void intersect() { ReportHit(1.0, 0, 0.5); }
