// What no target can do with cooperative types.
//@ targets spirv glsl
using namespace linalg;
typealias Tile<T : ICoopElement, let use : CoopMatMatrixUse> = CoopMat<T, MemoryScope.Subgroup, 16, 16, use>;
static const CoopMatMatrixUse A = CoopMatMatrixUse.MatrixA;

RWStructuredBuffer<float> results;
groupshared CoopVec<float, 4> common;

[shader("compute")] [numthreads(32, 1, 1)]
void main()
{
    common = coopVecLoad<4>(results); //~ error 55205
    float own[256] = {};
    let a = Tile<float, A>.Load<CoopMatMatrixLayout.RowMajor>(own, 0, 16); //~ error 55205
    let b = Tile<float, CoopMatMatrixUse.MatrixB>(a); //~ error 55205
    b.Store<CoopMatMatrixLayout.RowMajor>(results, 0, 16);
    let sum = Tile<BFloat16, A>(a) + Tile<BFloat16, A>(a); //~ error 55205
    Tile<float, A>(sum).Store<CoopMatMatrixLayout.RowMajor>(results, 0, 16);
}
