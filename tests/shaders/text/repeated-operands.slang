// An operand with an effect runs once, though a target may write it four times.
//@ contains wgsl metal: tmp = next(
//@ contains hlsl: (int2)2, (int2)3)
Texture2D image;
SamplerState nearest;
RWStructuredBuffer<float4> results;

float2 next(inout float step) { return ++step; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float step = 0;
    let texels = image.GatherRed(nearest, next(step), int2(0), int2(1), int2(2), int2(3));
    results[0] = texels + step;
}
