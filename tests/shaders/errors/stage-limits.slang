//@ targets spirv
groupshared float total;
struct Corner { float4 position : SV_Position; };
struct Tagged { float4 position : SV_Position; uint id : SV_PrimitiveID; }; //~ error 30703

[shader("compute")] [numthreads(1, 1, 1)]
void unusedInput(float4 position : SV_Position) {} //~ error 30702

[shader("compute")] [numthreads(1, 1, 1)]
void withOutput(out uint count) { count = 1; } //~ error 39017

[shader("fragment")]
float4 readsShared() : SV_Target { return total; } //~ error 36107

[shader("geometry")]
void uncounted(triangle Corner corners[3], inout TriangleStream<Corner> stream) {} //~ error 38046

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("line")]
void threeForALine(out vertices Corner corners[3], out indices uint3 lines[1]) {} //~ error 50060

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void idPerVertex(out vertices Tagged corners[3], out indices uint3 triangles[1]) {}
