//@ targets wgsl metal
RWStructuredBuffer<uint> seen;

[shader("raygeneration")]
void main() { seen[0] = DispatchRaysIndex().x; } //~ error 36107
