// A loop is unrolled where that makes a sample's offset a constant.
//@ contains spirv: ConstOffset
Texture2D image;
SamplerState linear;

[shader("fragment")]
float4 main(float2 uv : TEXCOORD) : SV_Target
{
    float4 sum = 0;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            sum += image.Sample(linear, uv, int2(x, y));
    return sum / 9;
}
