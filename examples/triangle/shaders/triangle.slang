struct Look { float3 tint; float2 scale; }
struct Corner { float2 position; float3 colour; }
struct Pixel { float4 position : SV_Position; float3 colour; }
ParameterBlock<Look> look;

[shader("vertex")]
Pixel place(Corner corner)
{
    return { float4(corner.position * look.scale, 0, 1), corner.colour };
}

[shader("fragment")]
float4 paint(Pixel pixel)
{
    return float4(pixel.colour * look.tint, 1);
}
