// The user's names stay, unless the target keeps them for itself.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ expect output: f32 10
//@ contains wgsl glsl hlsl metal cpp: brightness
struct Shader { float kernel; float fn; }
RWStructuredBuffer<float> output;

float texture(float vec3, float mix) { return lerp(vec3, mix, 0.5); }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint gl_index : SV_DispatchThreadID)
{
    Shader __shader = { 2 + gl_index, 6 };
    float brightness = texture(__shader.kernel, __shader.fn);
    float lane = brightness + 1, device = lane * lane, let_ = device / lane;
    output[0] = let_ + lane;
}
