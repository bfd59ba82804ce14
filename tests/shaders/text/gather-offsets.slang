//@ contains wgsl: textureDimensions(depths)
Texture2D<float> heights;
Texture2DArray<float> depths;
TextureCube sky;
SamplerState smooth;
SamplerComparisonState nearer;

[shader("fragment")]
float4 main(float3 place : PLACE, nointerpolation int2 step : STEP) : SV_Target
{
    return heights.Gather(smooth, place.xy, step) + heights.GatherRed(smooth, place.xy, int2(-20, 3))
        + heights.GatherRed(smooth, place.xy, step, -step, step.yx, int2(1))
        + depths.GatherCmp(nearer, place, 0.5, step) + sky.Gather(smooth, place, 0);
}
