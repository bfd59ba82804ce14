import camera;

ParameterBlock<Camera> camera;

/// One triangle that covers the screen, as far away as can be.
[shader("vertex")]
float4 vertexMain(uint index : SV_VulkanVertexID, out float2 screen) : SV_Position
{
    screen = float2(index & 1, index >> 1) * 4 - 1;
    return float4(screen, 1, 1);
}

[shader("fragment")]
float4 fragmentMain(float2 screen) : SV_Target
{
    let far = mul(camera.inverseViewProjection, float4(screen, 1, 1));
    return float4(skyColor(normalize(far.xyz / far.w - camera.eye)), 1);
}
