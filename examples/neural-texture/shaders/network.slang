/// The picture's width and height.
static const uint side = 32;
/// The neurons of a layer. The first layer's inputs are as many waves across the picture.
static const uint width = 16;
static const uint layers = 3;
/// Each layer has a matrix, by rows, and then a bias.
static const uint weightCount = layers * (width + 1) * width;

typealias Activations = CoopVec<float, width>;
static const CoopVecComponentType number = CoopVecComponentType.Float32;
static const CoopVecMatrixLayout byRows = CoopVecMatrixLayout.RowMajor;
static const uint rowBytes = 4 * width;

RWStructuredBuffer<float> weights;
RWStructuredBuffer<float> gradients;
/// Each weight's running means of its gradient, and of that squared.
RWStructuredBuffer<float2> moments;
StructuredBuffer<float4> target;
RWStructuredBuffer<float4> picture;

uint matrixOf(uint layer) { return layer * (width + 1) * rowBytes; }
uint biasOf(uint layer) { return matrixOf(layer) + width * rowBytes; }

[BackwardDerivative(learnLayer)]
Activations applyLayer(Activations input, uint layer)
{
    return coopVecMatMulAdd<float, width>(input, number, weights, matrixOf(layer), number, weights, biasOf(layer),
        number, byRows, false, rowBytes);
}

/// Adds to the gradients of the layer's weights, and hands the slope on to its input.
void learnLayer(inout DifferentialPair<Activations> input, uint layer, Activations slope)
{
    coopVecOuterProductAccumulate(slope, input.p, gradients, matrixOf(layer), rowBytes, byRows, number);
    coopVecReduceSumAccumulate(slope, gradients, biasOf(layer));
    let earlier = coopVecMatMul<float, width>(slope, number, weights, matrixOf(layer), number,
        CoopVecMatrixLayout.ColumnMajor, false, rowBytes);
    input = diffPair(input.p, earlier);
}

Activations wavesAt(uint pixel)
{
    let at = (float2(pixel % side, pixel / side) + 0.5) / side;
    Activations waves;
    for (int i = 0; i < width; i++)
        waves[i] = sin(float.getPi() * (at[i % 2] * (1 + i / 4) + 0.5 * (i / 2 % 2)));
    return waves;
}

[BackwardDifferentiable]
float3 colourOf(Activations waves)
{
    let output = applyLayer(tanh(applyLayer(tanh(applyLayer(waves, 0)), 1)), 2);
    return float3(output[0], output[1], output[2]);
}

[shader("compute")]
[numthreads(64, 1, 1)]
void draw(uint pixel : SV_DispatchThreadID) { picture[pixel] = float4(colourOf(wavesAt(pixel)), 1); }

/// Sums the gradient of the squared error over the picture.
[shader("compute")]
[numthreads(64, 1, 1)]
void measure(uint pixel : SV_DispatchThreadID)
{
    var waves = diffPair(wavesAt(pixel));
    bwd_diff(colourOf)(waves, picture[pixel].rgb - target[pixel].rgb);
}

/// Moves each weight a step against its gradient, as Adam does.
[shader("compute")]
[numthreads(16, 1, 1)]
void descend(uint index : SV_DispatchThreadID)
{
    let gradient = gradients[index];
    moments[index] = lerp(moments[index], float2(gradient, gradient * gradient), float2(0.1, 0.01));
    weights[index] -= 0.01 * moments[index].x * rsqrt(moments[index].y + 1e-8);
    gradients[index] = 0;
}
