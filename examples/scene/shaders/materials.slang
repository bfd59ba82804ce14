module materials;
import camera;

public interface IMaterial
{
    float3 shade(float3 normal, float3 view, float2 uv);
}

public struct Painted : IMaterial
{
    float3 sun;
    Texture2D paint;
    SamplerState paintSampler;

    public float3 shade(float3 normal, float3 view, float2 uv)
    {
        return paint.Sample(paintSampler, uv).rgb * (0.1 + saturate(dot(normal, sun)));
    }
}

public struct Metal : IMaterial
{
    float3 tint;

    public float3 shade(float3 normal, float3 view, float2 uv)
    {
        return tint * skyColor(reflect(view, normal));
    }
}
