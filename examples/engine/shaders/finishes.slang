module finishes;

public interface IFinish
{
    static float3 shade(float3 color, float3 normal, float3 toEye, float3 toSun, float sunlight);
}

public struct Matte : IFinish
{
    public static float3 shade(float3 color, float3 normal, float3 toEye, float3 toSun, float sunlight)
    {
        return color * (0.12 + sunlight * saturate(dot(normal, toSun)));
    }
}

public struct Glossy : IFinish
{
    public static float3 shade(float3 color, float3 normal, float3 toEye, float3 toSun, float sunlight)
    {
        let highlight = 4 * pow(saturate(dot(normal, normalize(toEye + toSun))), 80);
        return Matte.shade(color, normal, toEye, toSun, sunlight) + sunlight * highlight;
    }
}

public struct Glowing : IFinish
{
    public static float3 shade(float3 color, float3 normal, float3 toEye, float3 toSun, float sunlight)
    {
        return 6 * color;
    }
}
