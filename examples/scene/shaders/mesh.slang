import camera;
import materials;

type_param Material : IMaterial;

ParameterBlock<Camera> camera;
ParameterBlock<Material> material;

struct Corner
{
    float3 position;
    [rust::format("unorm16x2")] float2 uv;
}

[rust::instance]
struct Ball
{
    float3 center;
    float radius;
}

struct Surface
{
    float4 clip : SV_Position;
    float3 position;
    float3 normal;
    float2 uv;
}

[shader("vertex")]
Surface vertexMain(Corner corner, Ball ball)
{
    let position = ball.center + ball.radius * corner.position;
    return { mul(camera.viewProjection, float4(position, 1)), position, corner.position, corner.uv };
}

[shader("fragment")]
float4 fragmentMain(Surface surface) : SV_Target
{
    let view = normalize(surface.position - camera.eye);
    return float4(material.shade(normalize(surface.normal), view, surface.uv), 1);
}
