[shader("vertex")]
float4 main([vk::location(-1)] float4x4 world) : SV_Position //~ error 31102
{
    return world[1];
}
