// A slice of a larger tensor, stored through a view that exchanges its dimensions.
//@ targets spirv
//@ contains spirv: OpCooperativeMatrixLoadTensorNV
//@ contains spirv: OpTensorLayoutSliceNV
//@ contains spirv: CooperativeMatrixBlockLoadsNV
using namespace linalg;
typealias Tile = CoopMat<float, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;

StructuredBuffer<float> source;
ByteAddressBuffer blocks;
RWStructuredBuffer<float> target;

float decode(uint* block, uint blockAt[2], uint within[2]) { return *block >> 8 * within[1] & 0xff; }

[shader("compute")] [numthreads(32, 1, 1)]
void main()
{
    TensorLayout<2, CoopMatClampMode.Constant> whole;
    TensorView<2, false, 1, 0> exchanged;
    let slice = whole.Dimension(32, 32).Slice(8, 16, 4, 16);
    let sum = Tile.Load(source, 0, slice) + Tile.Load<uint>(blocks, 0, slice.BlockSize(1, 4), decode);
    sum.Store(target, 0, whole.Dimension(16, 16), exchanged);
}
