// tests/tests/draw.rs draws with these: a patch with no area becomes a quad over the upper half, in the colour that the
// patch constant function adds up from the hull shader's control points.
//@ targets spirv glsl hlsl
struct Point
{
    float3 color : COLOR;
}

struct Constants
{
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float3 sum : SUM;
}

struct Corner
{
    float4 position : SV_Position;
    float3 color : COLOR;
}

[shader("vertex")]
Point vertexMain(uint index : SV_VertexID) { return { float3(index == 0, 0, index == 2) }; }

Constants constantsOf(const OutputPatch<Point, 3> points)
{
    return { { 3, 3, 3, 3 }, { 3, 3 }, points[0].color + points[1].color + points[2].color };
}

[shader("hull")] [domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constantsOf")]
Point hullMain(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID)
{
    return { points[index].color.xzy };
}

[shader("domain")] [domain("quad")]
Corner domainMain(const OutputPatch<Point, 3> points, Constants constants, float2 uv : SV_DomainLocation)
{
    return { float4(2 * uv.x - 1, uv.y, 0, 1), constants.sum - points[1].color };
}

// The same again, with `out` parameters, and with the domain shader's parameters in Direct3D's usual order.
Constants constantsAndSecond(const OutputPatch<Point, 3> points, out float3 second : SECOND)
{
    second = points[1].color;
    return constantsOf(points);
}

[shader("hull")] [domain("quad")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constantsAndSecond")]
void hullWithOutputs(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID, out Point result)
{
    result.color = points[index].color.xzy;
}

[shader("domain")] [domain("quad")]
Corner domainConstantsFirst(
    Constants constants, float3 second : SECOND, float2 uv : SV_DomainLocation, const OutputPatch<Point, 3> points)
{
    return { float4(2 * uv.x - 1, uv.y, 0, 1), constants.sum - second + points[1].color };
}

[shader("fragment")]
float4 fragmentMain(Corner input) : SV_Target { return float4(input.color, 1); }
