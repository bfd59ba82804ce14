/// A light that is far away.
struct Sun
{
    /// Towards the light.
    float3 direction;
    float3 color;
    bool glossy;
}

struct Scene
{
    float4x4 viewProjection;
    float4x4 inverseViewProjection;
    float3 eye;
    Sun sun;
    Texture2D albedo;
    SamplerState albedoSampler;

    /// The colour of a point on the globe, which has radius 1 and so is its own normal.
    float4 shade(float3 position, float2 uv)
    {
        let normal = normalize(position);
        let diffuse = saturate(dot(normal, sun.direction));
        let halfway = normalize(sun.direction + normalize(eye - position));
        let highlight = sun.glossy ? pow(saturate(dot(normal, halfway)), 80) : 0;
        let base = albedo.SampleLevel(albedoSampler, uv, 0).rgb;
        return float4(base * (0.03 + diffuse * sun.color) + highlight * sun.color, 1);
    }
}
