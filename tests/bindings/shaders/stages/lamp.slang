module lamp;

public struct Lamp
{
    public float3 color;
    public Texture2D<float> shadow;
    public SamplerComparisonState nearer;
}
