//# compute -portable-layout -entry step
interface IForce { float3 pull(float3 at); }
struct Spring : IForce
{
    float3 anchor;
    float3 pull(float3 at) { return anchor - at; }
}
struct Particle
{
    float3 position;
    bool isAlive;
    [mutating] void move<F : IForce>(F force, int turns)
    {
        for (int turn = 0; turn < turns; turn++)
        {
            if (length(position) > 10)
                break;
            position += 0.5 * force.pull(position);
        }
    }
}
[vk::constant_id(4)] const int turns = 2;
uniform Spring spring;
RWStructuredBuffer<Particle> particles;
groupshared uint living;
[shader("compute")] [numthreads(64, 1, 1)]
void step(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    if (lane == 0)
        living = 0;
    GroupMemoryBarrierWithGroupSync();
    particles[id.x].move(spring, turns);
    if (particles[id.x].isAlive && id.x % 2 == 0)
        InterlockedAdd(living, 1);
}

//# vertex -portable-layout -entry place
struct Camera { float4x4 projection; float3 eye; }
struct Corner { float3 position; float2 uv; }
struct Placed { float4 position : SV_Position; float2 uv; nointerpolation uint copy; }
ParameterBlock<Camera> camera;
[shader("vertex")]
Placed place(Corner corner, uint copy : SV_VulkanInstanceID)
{
    return { mul(camera.projection, float4(corner.position - camera.eye, 1)), corner.uv, copy };
}

//# fragment -portable-layout -entry paint
struct Material { Texture2D albedo; SamplerState smooth; float cutoff; }
ParameterBlock<Material> material;
[shader("fragment")]
float4 paint(float2 uv : UV, nointerpolation int style : STYLE) : SV_Target
{
    float4 color = material.albedo.Sample(material.smooth, uv);
    if (color.a < material.cutoff)
        discard;
    switch (style)
    {
    case 0:
        color.rgb = color.bgr;
    case 1:
        return saturate(color * 2);
    default:
        return color;
    }
}
