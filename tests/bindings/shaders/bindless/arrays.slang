struct Tint
{
    float3 color;
    bool enabled;
}

struct Tables
{
    StructuredBuffer<float> rows[2];
    [rust::count(4)] Texture2D pictures[];
}

ParameterBlock<Tables> tables;
ConstantBuffer<Tint> tints[2];
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void gather(uint id : SV_GroupID)
{
    let tint = tints[id].enabled ? tints[id].color.z : 0;
    results[id] = tables.rows[id][1] + tables.pictures[id].Load(0).g + tint;
}
