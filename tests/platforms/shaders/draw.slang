struct Vertex
{
    float3 position : POSITION;
    [rust::format("unorm8x4")] float4 colour : COLOR1;
    uint2 bones;
}

[rust::instance]
struct Instance
{
    float3x4 toWorld : WORLD;
    [rust::format("snorm16x2")] float2 sway;
}

struct Material
{
    float4 tint;
    Texture2D layers[2];
    SamplerState smooth;
    StructuredBuffer<Instance> others;
}

struct Pushed { float4 offset; float scale; }

ParameterBlock<Material> material;
Sampler2D noise;
Texture2D decals[];
Texture2D unused;
[vk::push_constant] ConstantBuffer<Pushed> pushed;

[shader("vertex")]
float4 place(Vertex vertex, Instance instance) : SV_Position
{
    float3 world = mul(instance.toWorld, float4(vertex.position, 1)) + material.others[vertex.bones.x].toWorld[0].xyz;
    return float4(world * pushed.scale, instance.sway.x) + vertex.colour + pushed.offset;
}

[shader("fragment")]
float4 paint(float4 at : SV_Position) : SV_Target
{
    float4 decal = decals[NonUniformResourceIndex(uint(at.x))].Sample(material.smooth, at.xy);
    return material.tint * material.layers[1].Sample(material.smooth, at.xy) + noise.Sample(at.xy) + decal;
}
