// Element-wise operators, conversions and indexing, on halves from a buffer of bytes.
//@ targets spirv glsl
//@ input halves: u16 0*8  0x3c00 0x4700 0*254
//@ expect results: i32 3 0 1*254
using namespace linalg;
typealias Tile<T : ICoopElement> = CoopMat<T, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;

ByteAddressBuffer halves;
globallycoherent RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(32, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    let loaded = Tile<float>(Tile<half>.Load<CoopMatMatrixLayout.RowMajor>(halves, 8, 16));
    var whole = Tile<int>(index < 1000 ? loaded * 3 - loaded : -loaded);
    for (int i = 0; i < whole.getCount(); i++)
        whole[i] += 1;
    (whole % Tile<int>(5)).Store<CoopMatMatrixLayout.RowMajor>(results, 0, 16);
}
