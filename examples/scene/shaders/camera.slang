module camera;

public struct Camera
{
    public float4x4 viewProjection;
    public float4x4 inverseViewProjection;
    public float3 eye;
}

public float3 skyColor(float3 direction)
{
    return lerp(float3(0.25, 0.18, 0.12), float3(0.3, 0.55, 1), smoothstep(-0.25, 0.1, direction.y));
}
