// Marches rays through a field of blended spheres and boxes.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

float smoothMin(float a, float b) { let h = saturate(0.5 + 2 * (b - a)); return lerp(b, a, h) - 0.25 * h * (1 - h); }

float scene(float3 at)
{
    let cell = float3(sin(at.x), at.y, sin(at.z));
    return smoothMin(length(cell) - 0.6, length(max(abs(cell - 0.3) - 0.3, 0)));
}

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    let direction = normalize(float3(float2(id % 1024, id / 1024) / 1024 - 0.5, 1));
    float travelled = 0;
    for (int step = 0; step < 128; step++)
        travelled += 0.1 * tanh(scene(float3(inputs[0], 1, 0) + direction * travelled));
    results[id] = travelled;
}
