// Each invocation adds its outer product and its vector. The optimal layout is the driver's, so only totals are read.
//@ targets spirv glsl metal cpp
//@ needs VK_NV_cooperative_vector
//@ input matrix: f32 0*1024
//@ expect sums: u16 0x4200 0x4400 0x4600 0x4800
//@ expect total: f32 63
RWByteAddressBuffer matrix;
RWByteAddressBuffer sums;
RWStructuredBuffer<float> total;

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    let a = CoopVec<half, 4>(1 + index, 2, 3, 4);
    coopVecOuterProductAccumulate(a, CoopVec<half, 2>(1, 2), matrix, 0, 0, CoopVecMatrixLayout.TrainingOptimal,
        CoopVecComponentType.Float16);
    coopVecReduceSumAccumulate(a, sums, 0);
    DeviceMemoryBarrierWithGroupSync();
    if (index == 0)
        for (int i = 0; i < 2048; i++)
            total[0] += matrix.Load<half>(2 * i);
}
