// The results are undefined, but WGSL would refuse such constants outright.
//@ targets wgsl
//@ lacks wgsl: 30u, 8u
RWStructuredBuffer<uint> bits;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { bits[0] = bitfieldExtract(bits[1], 30, 8) + bitfieldInsert(bits[1], bits[2], 30, 8); }
