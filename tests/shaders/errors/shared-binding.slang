// Vulkan lets two variables share a binding, but WGSL does not.
//@ targets wgsl
[vk::binding(0)] Texture2D image;
[vk::binding(0)] SamplerState state; //~ error 55205

[shader("fragment")]
float4 main() : SV_Target { return image.Sample(state, float2(0)); }
