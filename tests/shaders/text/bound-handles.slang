// With slangc's layout, Metal binds a handle in a loose uniform or a constant buffer as the resource itself.
//@ targets metal
//@ layout native
//@ input loose: f32 1
//@ input material: f32 10
//@ input material.layers[0]: f32 2
//@ input material.layers[1]: f32 3
//@ expect results: f32 1 30 20
//@ contains metal: const device float* loose [[buffer(0)]]
struct Material
{
    StructuredBuffer<float>.Handle layers[2];
    float scale;
}

uniform StructuredBuffer<float>.Handle loose;
ConstantBuffer<Material> material;
RWStructuredBuffer<float> results;

float scaled(Material given, uint layer) { return given.scale * given.layers[layer][0]; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    results[0] = StructuredBuffer<float>.Handle(uint2(loose))[0];
    results[1] = scaled(material, id.x + 1);
    results[2] = material.scale * material.layers[id.x][0];
}
