// tests/tests/draw.rs draws with these: one small triangle becomes a red left half and a blue right half.
//@ targets spirv glsl hlsl
struct Corner
{
    float4 position : SV_Position;
    float3 color : COLOR;
}

[shader("vertex")]
Corner vertexMain(uint index : SV_VertexID)
{
    return { float4(0, 0, 0, 1), float3(index == 0, index == 1, index == 2) };
}

void emitHalf(inout TriangleStream<Corner> stream, float left, float3 color)
{
    for (int i = 0; i < 4; i++)
        stream.Append({ float4(left + (i & 1), (i & 2) - 1, 0, 1), color });
    stream.RestartStrip();
}

[shader("geometry")] [maxvertexcount(4)] [instance(2)]
void geometryMain(triangle Corner corners[3], uint side : SV_GSInstanceID, inout TriangleStream<Corner> stream)
{
    emitHalf(stream, float(side) - 1, corners[2 * side].color);
}

[shader("fragment")]
float4 fragmentMain(Corner input) : SV_Target { return float4(input.color, 1); }
