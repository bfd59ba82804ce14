// Sums and prefix sums across each wave.
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    float total = 0;
    for (uint round = 0; round < 128; round++)
    {
        let value = inputs[(id + round * 4099) & 0xfffff];
        total += WaveActiveSum(value) + WavePrefixSum(value) * WaveActiveMax(value);
    }
    results[id] = total;
}
