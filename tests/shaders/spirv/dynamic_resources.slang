// One binding is read as several types of resource.
//@ targets spirv
[vk::binding(0, 1)] __DynamicResource heap[];
[vk::binding(1, 1)] __DynamicResource<__DynamicResourceKind.Sampler> samplers[];
RWTexture2DMS<uint> counts;

[shader("fragment")]
float4 main(float2 uv : TEXCOORD, uint index : INDEX, uint sample : SV_SampleIndex) : SV_Target
{
    InterlockedAdd(counts[uint2(uv), sample], 1);
    let scale = heap[index].as<StructuredBuffer<float>>()[0];
    return scale * heap[index + 1].as<Texture2D>().Sample(samplers[0].as<SamplerState>(), uv);
}
