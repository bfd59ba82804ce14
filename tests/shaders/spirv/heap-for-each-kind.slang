//@ targets spirv glsl
//@ layout native
//@ contains spirv: Binding 3
//@ contains spirv: Binding 6
//@ contains spirv: Binding 7
//@ lacks spirv: Binding 2
export T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle)
{
    return defaultGetDescriptorFromHandle(handle, BindlessDescriptorOptions.None);
}

struct Settings { uint2 at; }
uniform RWTexture2D<float4>.Handle image;
uniform ConstantBuffer<Settings>.Handle settings;
uniform StructuredBuffer<float4>.Handle colours;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { image[settings.at] = colours[0]; }
