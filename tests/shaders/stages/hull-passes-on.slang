//@ targets spirv glsl hlsl
// A hull shader has no layer of its own, so it hands one on as data; so too a matrix that the target lacks.
struct Point { float4 position : SV_Position; int2x2 cell : CELL; }
struct Layered { Point corner; uint layer : SV_RenderTargetArrayIndex; }
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; }

Factors factors() { return { { 1, 1, 1 }, 1 }; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Layered main(InputPatch<Point, 3> points, uint index : SV_OutputControlPointID)
{
    Point result = points[index];
    result.cell = points[0].cell + 1;
    return { result, index };
}
