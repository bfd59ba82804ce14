//@ targets spirv
//@ contains spirv: OpImageSampleFootprintNV
Texture2D terrain;
SamplerState linear;

[shader("fragment")]
uint4 main(float2 uv : UV) : SV_Target
{
    let coarse = terrain.queryFootprintCoarse(1, linear, uv);
    let fine = terrain.queryFootprintFineGradClamp(1, linear, uv, ddx(uv), ddy(uv), 1.0);
    return uint4(coarse.anchor, fine.mask.x, fine.isSingleLevel);
}
