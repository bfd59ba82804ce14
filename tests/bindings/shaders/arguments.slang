struct Scale
{
    float3 factors;
    float added;
}

struct Inputs
{
    bool flag;
    float3 bias;
    Texture2D unused;
    StructuredBuffer<float> values[2];
    ParameterBlock<Scale> scale;
}

ParameterBlock<Inputs> inputs;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void sum()
{
    results[0] = inputs.flag ? inputs.bias.z + inputs.values[1][0] * inputs.scale.factors.y + inputs.scale.added : 0;
}
