[shader("vertex")]
float4 vertexMain(uint index : SV_VulkanVertexID, out float2 screen) : SV_Position
{
    screen = float2(index & 1, index >> 1) * 4 - 1;
    return float4(screen, 0, 1);
}

[shader("fragment")]
float4 fragmentMain(float2 screen) : SV_Target
{
    // Change these numbers while the example runs.
    return float4(0.5 + 0.5 * cos(20 * length(screen) + float3(0, 2, 4)), 1);
}
