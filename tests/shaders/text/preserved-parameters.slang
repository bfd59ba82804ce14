//@ preserve-params
//@ contains spirv wgsl glsl hlsl metal: idleImage
//@ contains spirv wgsl glsl hlsl metal: idleNumber
Texture2D idleImage;
uniform float idleNumber;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = 1; }
