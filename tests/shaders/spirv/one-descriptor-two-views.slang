// Vulkan lets one descriptor be seen as two buffers, or as a texture and its sampler. WebGPU does not.
//@ targets spirv glsl wgsl
[vk::binding(0)] RWStructuredBuffer<float4> vectors;
[vk::binding(0)] RWStructuredBuffer<uint> words; //~ error 39001 wgsl
[vk::binding(1)] Texture2D picture;
[vk::binding(1)] SamplerState smooth; //~ error 39001 wgsl

[shader("compute")] [numthreads(1, 1, 1)]
void main() { vectors[words[0]] = picture.SampleLevel(smooth, float2(0.5), 0); }
