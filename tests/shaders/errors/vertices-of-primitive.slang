//@ targets spirv glsl hlsl
struct Corner { float4 position : SV_Position; }

[shader("geometry")] [maxvertexcount(1)]
void main(line Corner ends[2],
    float weights[3] : WEIGHT, //~ error 55205
    inout PointStream<Corner> points)
{
    points.Append({ ends[0].position * weights[2] });
}
