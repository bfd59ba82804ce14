//@ targets spirv
//@ contains spirv: R11fG11fB10f
//@ contains spirv: Shader64BitIndexingEXT
//@ contains spirv: OpUDot
[format("r11g11b10f")] RWTexture2D<float3> colors;

[shader("compute")] [numthreads(1, 1, 1)] [Shader64BitIndexing]
void main(uint2 pixel : SV_DispatchThreadID) { colors[pixel] = dot4add_u8packed(pixel.x, pixel.y, 0); }
