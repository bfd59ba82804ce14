//@ targets spirv glsl hlsl
// Direct3D takes tessellation factors only as arrays.
struct Point { float4 position : POSITION; }
struct Factors { float4 edges : SV_TessFactor; float2 inside : SV_InsideTessFactor; }

Factors factors() { return { float4(1, 2, 3, 4), float2(5, 6) }; }

[shader("hull")] [domain("quad")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(4)] [patchconstantfunc("factors")]
Point hullMain(InputPatch<Point, 4> points, uint index : SV_OutputControlPointID) { return points[index]; }

[shader("domain")] [domain("quad")]
float4 domainMain(Factors given, const OutputPatch<Point, 4> points) : SV_Position
{
    return points[0].position * given.edges + given.inside.y;
}
