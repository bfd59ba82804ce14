// Matrices of narrow floats have the device's own types, while single values are their bits.
//@ targets spirv glsl
//@ contains spirv: BFloat16CooperativeMatrixKHR
//@ contains glsl: floate4m3_t
using namespace linalg;
typealias Tile<T : ICoopElement, let use : CoopMatMatrixUse> = CoopMat<T, MemoryScope.Subgroup, 16, 16, use>;

StructuredBuffer<BFloat16> left;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(32, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    var a = Tile<BFloat16, CoopMatMatrixUse.MatrixA>.Load<CoopMatMatrixLayout.RowMajor>(left, 0, 16);
    a[0] = BFloat16(float(a[index % 2]) * 2);
    let bytes = Tile<FloatE4M3, CoopMatMatrixUse.MatrixB>(FloatE4M3(results[0]));
    let b = Tile<BFloat16, CoopMatMatrixUse.MatrixB>(bytes);
    coopMatMulAdd<float, false>(a, b, Tile<float, CoopMatMatrixUse.MatrixAccumulator>(0))
        .Store<CoopMatMatrixLayout.RowMajor>(results, 0, 16);
}
