// The gradient of a small network by its input.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

[Differentiable]
float4 layer(float4 x, no_diff uint index)
{
    float4 y = 0;
    [ForceUnroll] for (int row = 0; row < 4; row++)
        y += x[row] * no_diff float4(inputs[index + row], inputs[index + row + 4], inputs[index + row + 8], -0.5);
    return sin(y) + 0.5 * x;
}

[Differentiable]
float loss(float4 x, no_diff uint first)
{
    [MaxIters(8)] for (uint depth = 0; depth < 8; depth++)
        x = layer(x, first + 12 * depth);
    return dot(x, x);
}

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    float total = 0;
    for (uint batch = 0; batch < 8; batch++)
    {
        var x = diffPair(float4(inputs[id], inputs[id ^ 1], 0.5, batch * 0.1));
        bwd_diff(loss)(x, batch * 96, 1.0);
        total += dot(x.d, 0.01);
    }
    results[id] = total;
}
