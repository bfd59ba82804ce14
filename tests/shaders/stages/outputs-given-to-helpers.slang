// A helper may take a stream by value.
//@ targets spirv glsl hlsl
struct Vertex { float4 position : SV_Position; }

void emit(LineStream<Vertex> lines, float x) { lines.Append({ float4(x, 0, 0, 1) }); }

[shader("geometry")] [maxvertexcount(2)]
void widen(point Vertex centre[1], inout LineStream<Vertex> lines)
{
    emit(lines, centre[0].position.x - 1);
    emit(lines, centre[0].position.x + 1);
}
