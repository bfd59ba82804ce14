struct Gain
{
    float3 factors;
    bool enabled;
}

struct Source
{
    half bias;
    Texture2D<float4> unused;
    StructuredBuffer<float3> values;
    ParameterBlock<Gain> gain;
}

struct Pushed
{
    float added;
}

enum Mode { Sum, Product }

[SpecializationConstant] const bool negate = false;
[vk::constant_id(7)] const Mode mode = Mode.Sum;

ParameterBlock<Source> source;
[rust::dynamic_offset] ConstantBuffer<float> chosen;
RWStructuredBuffer<float> results;
[vk::push_constant] ConstantBuffer<Pushed> pushed;

[shader("compute")] [numthreads(1, 1, 1)]
void combine(uint3 id : SV_DispatchThreadID)
{
    let scaled = source.values[id.x] * (source.gain.enabled ? source.gain.factors : 1);
    let value = (mode == Mode.Sum ? scaled.x + scaled.y + scaled.z : scaled.x * scaled.y * scaled.z) + source.bias;
    results[id.x] = (negate ? -value : value) + chosen + pushed.added;
}
