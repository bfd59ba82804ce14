TextureCube sky;
Texture3D<float> fog;
SamplerState smooth;
SamplerComparisonState nearer;

[shader("fragment")]
float4 main(float3 place : PLACE) : SV_Target
{
    let color = sky.Gather(smooth, place, 1); //~ error 55205
    return color * fog.SampleCmp(nearer, place, 0.5); //~ error 55205
}
