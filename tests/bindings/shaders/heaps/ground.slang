struct Ground
{
    DescriptorHandle<StructuredBuffer<float>> heights;
}

ConstantBuffer<Ground> ground;
RWStructuredBuffer<float> seen;

[shader("compute")] [numthreads(1, 1, 1)] [rust::count(4)]
void look()
{
    seen[0] = ground.heights[0];
}
