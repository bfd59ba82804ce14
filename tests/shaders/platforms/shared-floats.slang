// Metal has no atomic floats in a threadgroup's memory, and fast math has no NaN.
//@ targets metal wgsl
//@ input data: f32 1 2 3 100
//@ expect data: f32 106 1 1 0
groupshared Atomic<float> total;
RWStructuredBuffer<float> data;

[shader("compute")] [numthreads(4, 1, 1)]
void run(uint lane : SV_GroupIndex)
{
    if (lane == 0) total.store(0);
    GroupMemoryBarrierWithGroupSync();
    total.add(data[lane]);
    GroupMemoryBarrierWithGroupSync();
    float sum = total.load();
    float4 results = float4(sum, tanh(sum / 8), isnan(asfloat(asuint(sum) | 0x7fc00000)), isinf(sum));
    data[lane] = results[lane];
}
