// 1 and 2 as halves; then 3 and 6.
//@ targets spirv glsl metal
//@ input halves: u16 15360 16384 0 0
//@ expect halves: u16 16896 17920 16384 0
RWByteAddressBuffer halves;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    half old;
    halves.InterlockedAddF16Emulated(2, 1.0h, old);
    halves._NvInterlockedAddFp16x2(0, bit_cast<uint>(half2(2.0h, 3.0h)));
    halves.InterlockedAddF16Emulated(4, old, old);
}
