Texture2D source;
SamplerState smooth;

/// One triangle that covers the target.
[shader("vertex")]
float4 cover(uint index : SV_VulkanVertexID, out float2 uv) : SV_Position
{
    uv = float2(index & 1, index >> 1) * 2;
    return float4(uv * float2(2, -2) + float2(-1, 1), 0, 1);
}

float3 blurred(float2 uv)
{
    float2 size;
    source.GetDimensions(size.x, size.y);
    float3 sum = 0;
    for (int corner = 0; corner < 4; corner++)
        sum += source.SampleLevel(smooth, uv + (float2(corner & 1, corner >> 1) * 2 - 1) / size, 0).rgb;
    return sum / 4;
}

/// Starts the chain with what is brighter than white.
[shader("fragment")]
float4 keepBright(float2 uv) : SV_Target
{
    return float4(max(blurred(uv) - 1, 0), 1);
}

/// Fills the next level, smaller or larger.
[shader("fragment")]
float4 blur(float2 uv) : SV_Target
{
    return float4(blurred(uv), 1);
}
