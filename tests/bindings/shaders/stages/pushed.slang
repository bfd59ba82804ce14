// Each stage has push constants of its own.

[shader("vertex")]
float4 place(uint index : SV_VulkanVertexID, uniform float left) : SV_Position
{
    return float4(index == 1 ? 4 : left, index == 2 ? 6 : -2, 0, 1);
}

[shader("fragment")]
float4 paint(uniform float3 color) : SV_Target
{
    return float4(color, 1);
}
