module world;
import camera;

public struct Corner
{
    public float3 position;
    public float3 normal;
    [rust::format("unorm16x2")] public float2 uv;
}

/// A kernel writes these, and the vertex shader reads them.
[rust::instance]
public struct Instance
{
    public float3 center;
    public float3 size;
    public uint material;
}

public struct Material
{
    public float3 tint = 1;
    public DescriptorHandle<Texture2D> picture;
    public DescriptorHandle<SamplerState> filter;
}

public struct Lighting
{
    public Camera sun;
    public Texture2D<float> shadowMap;
    public SamplerComparisonState nearer;
    public StructuredBuffer<Material> materials;

    /// 0 in shadow, and 1 in the sun.
    public float reaching(float3 position)
    {
        let seen = sun.project(position).xyz;
        return shadowMap.SampleCmpLevelZero(nearer, seen.xy * float2(0.5, -0.5) + 0.5, seen.z - 0.004);
    }
}
