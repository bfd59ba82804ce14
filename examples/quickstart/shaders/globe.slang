import scene;

ParameterBlock<Scene> scene;

struct Corner
{
    float3 position;
    float2 uv;
}

struct Fragment
{
    float4 clip : SV_Position;
    Corner corner;
}

[shader("vertex")]
Fragment vertexMain(Corner corner)
{
    return { mul(scene.viewProjection, float4(corner.position, 1)), corner };
}

[shader("fragment")]
float4 fragmentMain(Fragment input) : SV_Target
{
    return scene.shade(input.corner.position, input.corner.uv);
}
