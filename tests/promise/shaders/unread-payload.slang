// wgpu wants the mesh stage to declare the payload all the same.
struct Payload { uint unread; }
struct Corner { float4 clip : SV_Position; }
groupshared Payload payload;
[shader("amplification")] [numthreads(1, 1, 1)] void launch() { DispatchMesh(1, 1, 1, payload); }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void build(out vertices Corner corners[3], out indices uint3 triangles[1]) { SetMeshOutputCounts(0, 0); }
