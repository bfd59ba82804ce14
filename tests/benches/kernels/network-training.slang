// A training step of a network of four layers, with cooperative vectors.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;
ByteAddressBuffer weights;
RWByteAddressBuffer gradients;

static const int width = 32;
typealias Activations = CoopVec<half, width>;
static const CoopVecComponentType number = CoopVecComponentType.Float16;
static const int rowBytes = 2 * width;
/// Room for a matrix in any layout, and then for a bias.
static const int layerBytes = 16384;
static const int biasOffset = layerBytes / 2;

[BackwardDerivative(learnLayer)]
Activations applyLayer(Activations input, int layer)
{
    return coopVecMatMulAdd<half, width>(input, number, weights, layer * layerBytes, number, weights,
        layer * layerBytes + biasOffset, number, CoopVecMatrixLayout.RowMajor, false, rowBytes);
}

void learnLayer(inout DifferentialPair<Activations> input, int layer, Activations slope)
{
    coopVecOuterProductAccumulate(slope, input.p, gradients, layer * layerBytes, 0,
        CoopVecMatrixLayout.TrainingOptimal, number);
    coopVecReduceSumAccumulate(slope, gradients, layer * layerBytes + biasOffset);
    let earlier = coopVecMatMul<half, width>(slope, number, weights, layer * layerBytes, number,
        CoopVecMatrixLayout.ColumnMajor, false, rowBytes);
    input = diffPair(input.p, earlier);
}

[BackwardDerivative(learnSquash)]
Activations squash(Activations input) { return tanh(input); }

void learnSquash(inout DifferentialPair<Activations> input, Activations slope)
{
    let output = tanh(input.p);
    input = diffPair(input.p, slope * (Activations(1.h) - output * output));
}

[BackwardDifferentiable]
Activations network(Activations features)
{
    [ForceUnroll] for (int layer = 0; layer < 3; layer++)
        features = squash(applyLayer(features, layer));
    return applyLayer(features, 3);
}

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    Activations features;
    [ForceUnroll] for (int i = 0; i < width; i++)
        features[i] = half(inputs[id ^ i]);
    var pair = diffPair(features, Activations(0.h));
    bwd_diff(network)(pair, network(features) - features);
    results[id] = pair.d[0] + pair.d[width - 1];
}
