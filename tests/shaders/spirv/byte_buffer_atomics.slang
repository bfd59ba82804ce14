// A float atomic sees a byte-address buffer through a second variable, which aliases the first.
//@ targets spirv
//@ input bytes: f32 1 0
//@ expect bytes: f32 3.5 3.5
//@ contains spirv: Aliased
RWByteAddressBuffer bytes;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    bytes.InterlockedAddF32(0, 2.5);
    bytes.Store(4, bytes.Load(0));
}
