// Points from a mesh shader are a feature of their own.
struct V { float4 p : SV_Position; };
[shader("mesh")][numthreads(1,1,1)][outputtopology("point")] void ms(out vertices V v[1], out indices uint i[1]) { SetMeshOutputCounts(1,1); v[0].p = 1; i[0] = 0; }
