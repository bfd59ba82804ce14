// Each unbounded array is an argument buffer, after the buffers that slangc numbers.
//@ targets metal
//@ contains metal: tint [[buffer(0)]]
//@ contains metal: slang_element<texture2d<float>>* pictures [[buffer(1)]]
struct Layer { Texture2D colour; SamplerState state; }
Texture2D pictures[];
Sampler2D combined[] : register(t0, space3);
Layer layers[];
ConstantBuffer<float4> tints[];
ConstantBuffer<float4> tint;
SamplerState smooth;

[noinline] float4 pick(Texture2D from[], uint which, float2 uv) { return from[which].Sample(smooth, uv); }

[shader("fragment")]
float4 paint(float2 uv : UV, nointerpolation uint which : WHICH) : SV_Target
{
    Layer layer = layers[which];
    return pick(pictures, which, uv) + combined[which].Sample(uv) + layer.colour.Sample(layer.state, uv)
        + tints[which] * tint;
}
