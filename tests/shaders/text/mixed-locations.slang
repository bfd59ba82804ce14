// A parameter with no location takes the first gap. Direct3D wants its system values unsigned.
//@ contains wgsl: @location(1) position
//@ contains wgsl: @location(3) basis_0
//@ contains hlsl: uint instance : SV_InstanceID
[shader("vertex")]
float4 main(float4 position, [vk::location(0)] float4 offset, [vk::location(2)] float scale, float2x2 basis,
            int instance : SV_InstanceID) : SV_Position
{
    return position * scale + offset + float4(basis) + faceforward(scale, 1.0, scale) + (instance - 1) / 2;
}
