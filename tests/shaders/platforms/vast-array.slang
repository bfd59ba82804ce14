// naga has no type of 2 GiB.
//@ targets wgsl spirv
struct Vast { float items[600000000]; }
RWStructuredBuffer<Vast> vast; //~ error 55205 wgsl

[shader("compute")] [numthreads(1, 1, 1)]
void run() { vast[0].items[1] = 2; }
