// Functions that an instruction calls back: for each element, for each of two, and to reduce.
//@ targets spirv
//@ needs VK_NV_cooperative_matrix2
//@ input scale: f32 100
//@ expect mapped: f32 1 2 3 4 _*12  101 102 _*238
//@ expect totals: f32 272 272 _*14  3472 _*239
using namespace linalg;
typealias Tile = CoopMat<float, MemoryScope.Subgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;

StructuredBuffer<float> scale;
RWStructuredBuffer<float> mapped;
RWStructuredBuffer<float> totals;

float sum(float a, float b) { return a + b; }

[shader("compute")] [numthreads(32, 1, 1)]
void main()
{
    let step = scale[0];
    let places = Tile(1.0).MapElement((uint row, uint column, float one) => row * step + column + one);
    places.Store<CoopMatMatrixLayout.RowMajor>(mapped, 0, 16);
    let doubled = makeTuple(Tile(2.0), places).MapElement((uint row, uint column, float a, float b) => a * b);
    doubled.ReduceRow<16>(sum).Store<CoopMatMatrixLayout.RowMajor>(totals, 0, 16);
}
