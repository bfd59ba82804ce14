//@ targets wgsl metal
RWStructuredBuffer<uint> seen;

[shader("callable")]
void main(inout uint data) { seen[0] = data; } //~ error 36107
