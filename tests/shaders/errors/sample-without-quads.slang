//@ targets spirv
Sampler2D image;
RWStructuredBuffer<float4> result;
[shader("compute")] [numthreads(3, 1, 1)]
void main() { result[0] = image.Sample(float2(0.5)); } //~ error 31210 spirv
