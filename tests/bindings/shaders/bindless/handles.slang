struct Weight
{
    bool counts;
    float value;
}

struct Material
{
    DescriptorHandle<Texture2D> picture;
    DescriptorHandle<SamplerState> filter;
    DescriptorHandle<StructuredBuffer<Weight>> weights;
}

StructuredBuffer<Material> materials;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)] [rust::count(4)]
void weigh(uint id : SV_GroupID)
{
    let material = materials[id];
    let weight = material.weights[0];
    results[id] = material.picture.SampleLevel(material.filter, 0.5, 0).g + (weight.counts ? weight.value : 0);
}
