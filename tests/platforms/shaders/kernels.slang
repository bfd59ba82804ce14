enum Mode { Fast, Fine }
struct Large { float4 weights[20]; }

[vk::constant_id(0)] const Mode MODE = Mode.Fine;
[vk::constant_id(1)] const float GAIN = 2;
[vk::constant_id(2)] const bool IS_UNUSED = true;
[vk::push_constant] ConstantBuffer<Large> large;
uniform DescriptorHandle<Texture2D> picture;
uniform float bias;
AppendStructuredBuffer<float4> found;
RWByteAddressBuffer bytes[2];
RaytracingAccelerationStructure scene;

[shader("compute")] [numthreads(8, 1, 1)]
void gather(uint index : SV_DispatchThreadID)
{
    Texture2D texture = picture;
    found.Append(texture[uint2(index, 0)] * large.weights[index] * (MODE == Mode.Fast ? GAIN : bias));
}

[shader("compute")] [numthreads(8, 1, 1)]
void probe(uint index : SV_DispatchThreadID)
{
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, 0, 255, { float3(index), 0, float3(0, 0, 1), 9 });
    query.Proceed();
    uint size;
    bytes[0].GetDimensions(size);
    bytes[1].Store(index * 4, query.CommittedStatus() + size);
}
