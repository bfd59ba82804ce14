//@ targets spirv glsl hlsl
// One keyword gives the primitive of all the arrays.
struct Corner { float4 position : SV_Position; }

[shader("geometry")] [maxvertexcount(1)]
void main(line Corner ends[2], float weights[2] : WEIGHT, inout PointStream<Corner> points)
{
    points.Append({ ends[0].position * weights[1] });
}
