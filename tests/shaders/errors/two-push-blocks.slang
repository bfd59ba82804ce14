//@ targets spirv glsl
[vk::push_constant] ConstantBuffer<float> scale;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform float offset) { results[0] = scale + offset; } //~ error 55205
