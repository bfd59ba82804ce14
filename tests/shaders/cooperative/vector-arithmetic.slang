// Cooperative vectors are values: built, copied, indexed and computed with as any vector is.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ needs VK_NV_cooperative_vector
//@ input numbers: f32 1 -2 3 -4 5 -6 7 -8 9 -10 11 -12
//@ expect results: f32 3 -6 9 -12 15 -18 21 -24 27 -30 33 -36  1 2 1 0  2 0.5 4 1  1 7 -2  1 1 0 1  2.718 0 0.7616 8
StructuredBuffer<float> numbers;
RWStructuredBuffer<float> results;

struct Layer { CoopVec<float, 4> values[2]; }

void bump(inout CoopVec<float, 4> vector, int index) { vector[index] += 6; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    let long = coopVecLoad<12>(numbers);
    (long * 4 - long).store(results);

    let counts = CoopVec<int, 4>(7, 8, 10, 12) % CoopVec<int, 4>(3 + zero);
    CoopVec<float, 4>(counts).store(results, 48);

    var four = coopVecLoad<4>(numbers);
    clamp(max(-four, four) * four / four + four, CoopVec<float, 4>(0.5), CoopVec<float, 4>(4)).store(results, 64);
    results[19] = 1;

    Layer layer = { { four, four } };
    bump(layer.values[zero], zero);
    results[20] = four[zero];
    results[21] = layer.values[0][0];
    results[22] = layer.values[1][1];

    results[23] = four == layer.values[1];
    results[24] = four < layer.values[0];
    results[25] = four < four;
    results[26] = four <= four;

    results[27] = exp(four)[0];
    results[28] = log(four)[0];
    results[29] = tanh(four)[0];
    results[30] = exp2(four)[2];
}
