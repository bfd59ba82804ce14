// A function that is named after the target's own does not hide that from the library.
//@ contains glsl: float dFdxFine_(
//@ contains metal: bool simd_all_(
float dFdxFine(float value) { return ddx_fine(value); }
bool simd_all(bool holds) { return WaveActiveAllTrue(holds); }

[shader("fragment")]
float4 main(float shade : SHADE) : SV_Target
{
    float subgroupAny = dFdxFine(shade);
    return simd_all(shade > 0) && WaveActiveAnyTrue(subgroupAny > 0) ? subgroupAny : 0;
}
