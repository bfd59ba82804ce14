[shader("vertex")] float4x4 placed() : SV_Position { return 1; } //~ error 30701
[shader("compute")] [numthreads(1, 1, 1)] void listed(uint3 ids[] : SV_DispatchThreadID) {} //~ error 30701
