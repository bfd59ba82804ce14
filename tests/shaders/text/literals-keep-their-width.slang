// DXC types a bare literal from what is around it. Each result here differs if an `int` is computed in 64 bits.
//@ targets spirv glsl hlsl wgsl
//@ input given: i32 1 31
//@ expect wide: i64 0 -2147483648 -2147483648 -2147483648 -2147483648 32
StructuredBuffer<int> given;
RWStructuredBuffer<int64_t> wide;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    bool yes = given[0] > 0;
    wide[0] = (yes ? 1048576 : 3) * (yes ? 4096 : 5);
    wide[1] = (yes ? 2147483647 : 0) + (yes ? 1 : 2);
    wide[2] = 1 << given[1];
    wide[3] = (yes ? 1 : 2) << 31;
    wide[4] = -(yes ? -2147483647 - 1 : 7);
    wide[5] = countbits(yes ? -1 : 0);
}
