ConstantBuffer<float> level;
ConstantBuffer<float> blue;

[shader("fragment")]
float4 main(float red) : SV_Target
{
    return float4(red, 1 - level, blue, 1);
}
