// Vulkan and WebGPU take the derivatives of 32-bit floats alone.
//@ contains hlsl: ddx(color)
[shader("fragment")]
half4 main(half4 color : COLOR) : SV_Target
{
    return ddx(color) + ddy_fine(color.x) + fwidth(color.yx).xyxy + fwidth_coarse(color);
}
