struct Corner
{
    float2 position;
    [rust::format("unorm8x4")] float4 color;
    uint index : SV_VulkanVertexID;
}

struct Shaded
{
    float4 position : SV_Position;
    float4 color;
}

[rust::unfilterable] Sampler2D heights;
uniform float brightness;

[shader("vertex")]
Shaded place(Corner corner, [rust::instance] float2x3 transform)
{
    return { float4(mul(transform, float3(corner.position, 1)), 0, 1), corner.color };
}

[shader("fragment")]
float4 shade(Shaded input) : SV_Target
{
    return input.color * brightness * heights.Sample(0.5);
}
