// naga wants a payload of every task shader, and the same of the mesh shader after it.
//@ targets wgsl spirv
RWStructuredBuffer<uint> marks;
struct Corner { float4 position : SV_Position; }

[shader("amplification")] [numthreads(1, 1, 1)]
void mark() { marks[0] = 1; }

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void cover(out vertices Corner corners[3], out indices uint3 faces[1]) { SetMeshOutputCounts(0, 0); }
