// Each step uses the last twice, so written out in full this would have 2^40 terms.
//@ targets spirv wgsl glsl metal cpp
//@ constant SEED: 3
//@ expect result: u32 3
[vk::constant_id(0)] const uint SEED = 1;
RWStructuredBuffer<uint> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    uint value = SEED;
    [ForceUnroll] for (int step = 0; step < 40; step++)
        value = (value + value) / 2;
    result[0] = value;
}
