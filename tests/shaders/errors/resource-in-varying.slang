//@ targets spirv glsl wgsl metal
struct Corner { StructuredBuffer<float4> offsets; float4 position : POSITION; }

[shader("vertex")]
float4 main(Corner corner) : SV_Position //~ error 55205
{
    return corner.position + corner.offsets[0];
}
