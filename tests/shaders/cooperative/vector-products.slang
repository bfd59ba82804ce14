// A matrix of halves by rows and by columns, with a bias; then packed bytes.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ needs VK_NV_cooperative_vector
// Rows of 16 bytes: (1 2 3 4), (0 1 0 -1), (2 0 0 0), (0 0 0 0.5). The bias, at 128, is (10 20 30 40).
//@ input weights: u16 0x3c00 0x4000 0x4200 0x4400 0*4  0 0x3c00 0 0xbc00 0*4  0x4000 0*7  0 0 0 0x3800 0*4  0*32 0x4900 0x4d00 0x4f80 0x5100 0*28
//@ input bytes: i8 1 2 3 4 0*12  -1 -1 -1 -1 0*12  100 0 0 100 0*12  0 -128 0 0 0*12
//@ expect results: f32 30 -2 2 2  17 24 33 44  31 -1 3 3  4 0 500 256
ByteAddressBuffer weights;
ByteAddressBuffer bytes;
RWStructuredBuffer<float> results;

static const CoopVecComponentType HALF = CoopVecComponentType.Float16;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    let input = CoopVec<half, 4>(1 + zero, 2, 3, 4);
    let byRows = coopVecMatMul<half, 4>(input, HALF, weights, 0, HALF, CoopVecMatrixLayout.RowMajor, false, 16);
    CoopVec<float, 4>(byRows).store(results);

    let byColumns = coopVecMatMulAdd<half, 4>(input, HALF, weights, 0, HALF, weights, 128, HALF,
        CoopVecMatrixLayout.ColumnMajor, false, 16);
    CoopVec<float, 4>(byColumns).store(results, 16);

    var sum = CoopVec<half, 4>(1);
    sum.matMulAccum(input, HALF, weights, 0, HALF, CoopVecMatrixLayout.RowMajor, false, 16);
    CoopVec<float, 4>(sum).store(results, 32);

    // The bytes are 1, -2, -3 and 4.
    let packed = CoopVec<uint, 1>(0x04fdfe01 + zero);
    let whole = coopVecMatMulPacked<int, 4>(packed, CoopVecComponentType.SignedInt8Packed, 4, bytes, 0,
        CoopVecComponentType.SignedInt8, CoopVecMatrixLayout.RowMajor, false, 16);
    CoopVec<float, 4>(whole).store(results, 48);
}
