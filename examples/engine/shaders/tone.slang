Texture2D scene;
Texture2D glow;
/// The same parameter as that of `bloom.slang`, in a pipeline that has both.
SamplerState smooth;

[shader("fragment")]
float4 expose(float2 uv, float4 pixel : SV_Position) : SV_Target
{
    let light = scene.Load(int3(int2(pixel.xy), 0)).rgb + 0.6 * glow.SampleLevel(smooth, uv, 0).rgb;
    return float4(1 - exp(-1.4 * light), 1);
}
