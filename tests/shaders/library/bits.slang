//@ targets spirv wgsl glsl hlsl metal cpp
//@ input given: u32 240 0  i32 -8
//@ expect seen: u32 4 4 7  i32 -1 -1 2  u32 251658240 15 2800  i32 -2  u32 15360 4278190335 16712959  i32 -8
StructuredBuffer<uint> given;
RWStructuredBuffer<uint> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    uint bits = given[0], zero = given[1];
    let negative = int(given[2]);
    uint results[] = {
        countbits(bits), firstbitlow(bits), firstbithigh(bits),
        firstbitlow(zero), firstbithigh(zero), firstbithigh(negative),
        reversebits(bits), bitfieldExtract(bits, 4, 8), bitfieldInsert(bits, 10u, 8, 4), bitfieldExtract(negative, 2, 3),
        f32tof16(1.0 + zero), packUnorm4x8(float4(2, zero, -1, 1)), pack_clamp_u8(int4(300, 4, 255, negative)),
        unpack_s8s32(given[2]).x,
    };
    for (int i = 0; i < 14; i++)
        seen[i] = results[i];
}
