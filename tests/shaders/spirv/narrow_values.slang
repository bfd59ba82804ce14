// Values narrower than a word share one in a byte-address buffer.
//@ targets spirv
//@ input bytes: u8 1 2 3 4 u32 0
//@ expect bytes: u8 1 2 3 4 2 3 4 5
RWByteAddressBuffer bytes;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint id : SV_GroupIndex) { bytes.Store(4 + id, uint8_t(bytes.Load<uint8_t>(id) + 1)); }
