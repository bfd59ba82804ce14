//@ targets spirv
[shader("vertex")] void flagged(bool id : SV_VertexID) {} //~ error 30701
[shader("vertex")] float flat() : SV_Position { return 1; } //~ error 30701
[shader("fragment")] int deep() : SV_Depth { return 1; } //~ error 30701
[shader("fragment")] void facing(int front : SV_IsFrontFace) {} //~ error 30701
[shader("compute")] [numthreads(1, 1, 1)] void listed(uint3 ids[2] : SV_GroupID) {} //~ error 30701
