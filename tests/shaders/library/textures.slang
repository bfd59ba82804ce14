Texture2D color;
Texture2DArray<float2> layers;
TextureCube sky;
Texture3D<uint> volume;
Texture2D<float> shadow;
Texture2DMS<float4> samples;
Sampler2D combined;
[format("rgba8")] WTexture2D<float4> canvas;
RWTexture2D<uint> counts;
SamplerState smooth;
SamplerComparisonState nearer;

[shader("fragment")]
float4 main(float3 place, nointerpolation int2 texel) : SV_Target
{
    float4 sum = color.Sample(smooth, place.xy, int2(1, -1)) + color.SampleBias(smooth, place.xy, 1);
    sum += color.GatherGreen(smooth, place.xy) + color.Load(int3(texel, 1)) + color.mips[2][texel];
    sum += color.GatherRed(smooth, place.xy, int2(0, 1), int2(1, 0), int2(2, 2), int2(-1, 0));
    sum.xy += layers.SampleLevel(smooth, place, 2) + layers[uint3(texel, 1)];
    sum += sky.SampleGrad(smooth, place, ddx(place), ddy(place)) + combined.Sample(place.xy);
    sum.x += shadow.SampleCmp(nearer, place.xy, 0.5) + shadow.SampleCmpLevelZero(nearer, place.xy, 0.5);
    sum += shadow.GatherCmp(nearer, place.xy, 0.5) + samples.Load(texel, 1) + volume.Load(int4(texel, 0, 0));
    float width;
    uint height, count, levels;
    layers.GetDimensions(0, width, height, count, levels);
    canvas[texel] = sum;
    counts[texel] += height + count + levels;
    return sum * width;
}
