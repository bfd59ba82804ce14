// The gradient of a pixel by the Gaussian splats that are blended into it.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

static const uint splatsInTile = 32;

struct Splat : IDifferentiable
{
    float2 centre;
    float2 scale;
    float angle;
    float3 colour;
    float opacity;
}

/// Stands for the buffer of gradients, whose atomic sums would take most of the time and vary in order.
static float gathered = 0;

[BackwardDerivative(gather)]
Splat loadSplat(uint index)
{
    let at = 9 * index;
    return { float2(inputs[at], inputs[at + 1]), 0.2 + 0.3 * float2(inputs[at + 2], inputs[at + 3]), 6 * inputs[at + 4],
        float3(inputs[at + 5], inputs[at + 6], inputs[at + 7]), inputs[at + 8] };
}

void gather(uint index, Splat.Differential slope)
{
    gathered += dot(slope.centre + slope.scale, 0.5) + slope.angle + dot(slope.colour, 0.25) + slope.opacity;
}

[Differentiable]
float coverage(Splat splat, no_diff float2 pixel)
{
    let turn = float2x2(cos(splat.angle), sin(splat.angle), -sin(splat.angle), cos(splat.angle));
    let offset = mul(turn, pixel - splat.centre) / splat.scale;
    return min(0.99, splat.opacity * exp(-0.5 * dot(offset, offset)));
}

[Differentiable]
float error(uint first, no_diff float2 pixel, no_diff float3 wanted)
{
    float3 colour = 0;
    float clearness = 1;
    [MaxIters(splatsInTile)] for (uint index = 0; index < splatsInTile; index++)
    {
        let splat = loadSplat(first + index);
        let alpha = coverage(splat, pixel);
        if (alpha < 1.0 / 255)
            continue;
        colour += clearness * alpha * splat.colour;
        clearness *= 1 - alpha;
    }
    return dot(colour - wanted, colour - wanted);
}

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint tile : SV_GroupID, uint place : SV_GroupIndex)
{
    bwd_diff(error)(tile * 16, float2(place % 16, place / 16) / 16, inputs[id], 1.0);
    results[id] = gathered;
}
