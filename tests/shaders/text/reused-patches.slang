// One struct without semantics is a hull shader's input, its output and one of its patch constants.
//@ targets spirv glsl hlsl
struct Point
{
    float3 place;
    int kind;
}

struct Constants
{
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    Point first;
}

Constants constants(InputPatch<Point, 3> points) { return { { 1, 1, 1 }, 1, points[0] }; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("constants")]
Point hull(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID) { return points[index]; }

[shader("domain")] [domain("tri")]
float4 domain(const OutputPatch<Point, 3> points, Constants given, float3 weights : SV_DomainLocation) : SV_Position
{
    return float4(points[0].place * weights.x, given.first.kind);
}
