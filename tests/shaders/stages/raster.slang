// tests/tests/draw.rs draws with these: a triangle over the lower left half, green, clipped left of x = -0.5.
//@ targets spirv wgsl glsl hlsl metal
struct Surface
{
    nointerpolation int id;
    bool isLit;
}

struct Varyings
{
    float4 position : SV_Position;
    Surface surface;
}

[shader("vertex")]
Varyings vertexMain(uint index : SV_VertexID, out float3 color : COLOR, out float clip : SV_ClipDistance)
{
    let corner = float2(index == 1 ? 1 : -1, index == 2 ? 1 : -1);
    color = float3(0, 1, 0);
    clip = corner.x + 0.5;
    return { float4(corner, 0, 1), { 7, true } };
}

[shader("fragment")]
float4 fragmentMain(float3 color : COLOR, Varyings input) : SV_Target
{
    if (input.position.y > 14)
        discard;
    return float4(input.surface.id == 7 && input.surface.isLit ? color : float3(1, 0, 0), 1);
}
