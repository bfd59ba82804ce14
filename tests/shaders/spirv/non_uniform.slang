// An index that differs between invocations marks what it picks, also through a call and an array of arrays.
//@ targets spirv
//@ contains spirv: SampledImageArrayNonUniformIndexing
//@ contains spirv: StorageBufferArrayNonUniformIndexing
Texture2D images[2][3];
StructuredBuffer<float> buffers[];
SamplerState linear;

[noinline] float4 look(Texture2D image, float2 uv) { return image.Sample(linear, uv); }

[shader("fragment")]
float4 main(float2 uv : TEXCOORD, uint index : INDEX) : SV_Target
{
    return look(images[NonUniformResourceIndex(index)][1], uv) * buffers[NonUniformResourceIndex(index)][0];
}
