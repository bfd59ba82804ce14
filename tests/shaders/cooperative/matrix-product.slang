// Rows (1 2) and (0 1) times columns (3 4) and (5 6), plus the accumulator, through shared memory.
//@ targets spirv glsl wgsl metal
//@ input left: u16 0x3c00 0x4000 0*6  0 0x3c00 0*6  0*48
//@ input right: u16 0x4200 0x4400 0*6  0x4500 0x4600 0*6  0*48
//@ input sums: f32 100 0*63
//@ expect sums: f32 111 4 0*6  17 6 0*6  0*48
using namespace linalg;
typealias Tile<T : ICoopElement, let use : CoopMatMatrixUse> = CoopMat<T, MemoryScope.Subgroup, 8, 8, use>;

StructuredBuffer<half> left;
StructuredBuffer<half> right;
RWStructuredBuffer<float> sums;
groupshared float staged[64];

[shader("compute")] [numthreads(8, 1, 1)]
void main()
{
    let a = Tile<half, CoopMatMatrixUse.MatrixA>.Load<CoopMatMatrixLayout.RowMajor>(left, 0, 8);
    let b = Tile<half, CoopMatMatrixUse.MatrixB>.Load<CoopMatMatrixLayout.ColumnMajor>(right, 0, 8);
    var c = Tile<float, CoopMatMatrixUse.MatrixAccumulator>.Load<CoopMatMatrixLayout.RowMajor>(sums, 0, 8);
    c = coopMatMulAdd<float, false>(a, b, c);
    c.Store<CoopMatMatrixLayout.RowMajor>(staged, 0, 8);
    GroupMemoryBarrierWithGroupSync();
    c = Tile<float, CoopMatMatrixUse.MatrixAccumulator>.Load<CoopMatMatrixLayout.RowMajor>(staged, 0, 8);
    c.Store<CoopMatMatrixLayout.ColumnMajor>(sums, 0, 8);
}
