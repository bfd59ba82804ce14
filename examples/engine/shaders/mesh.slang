import camera;
import finishes;
import world;

type_param Finish : IFinish;

ParameterBlock<Camera> camera;
ParameterBlock<Lighting> lighting;

struct Surface
{
    float4 clip : SV_Position;
    float3 position;
    float3 normal;
    float2 uv;
    nointerpolation uint material;
}

/// Alone, with the sun for a camera, this draws the shadow map.
[shader("vertex")]
Surface place(Corner corner, Instance instance)
{
    let position = instance.center + instance.size * corner.position;
    return { camera.project(position), position, corner.normal, corner.uv, instance.material };
}

[shader("fragment")] [rust::count(8)]
float4 shade(Surface surface) : SV_Target
{
    let material = lighting.materials[surface.material];
    let color = material.tint * nonuniform(material.picture).SampleLevel(nonuniform(material.filter), surface.uv, 0).rgb;
    let toEye = normalize(camera.eye - surface.position);
    let toSun = normalize(lighting.sun.eye);
    return float4(Finish.shade(color, normalize(surface.normal), toEye, toSun, lighting.reaching(surface.position)), 1);
}
