//@ targets spirv glsl hlsl
struct Point { float4 at : SV_Position; };
struct Wrapped { InputPatch<Point, 3> patch; };

[shader("fragment")] float4 patchInFragment(OutputPatch<Point, 3> patch) : SV_Target { return 0; } //~ error 38050
[shader("vertex")] float4 patchInStruct(Wrapped wrapped) : SV_Position { return 0; } //~ error 38050
[shader("compute")] [numthreads(1, 1, 1)] void streamInCompute(PointStream<Point> stream) {} //~ error 39017
[shader("compute")] [numthreads(1, 1, 1)] void uniformPatch(uniform InputPatch<Point, 3> patch) {} //~ error 38050
[shader("miss")] void streamInMiss(inout LineStream<Point> stream) {} //~ error 38050
[shader("vertex")] float4 queryInVertex(RayQuery<0> query) : SV_Position { return 0; } //~ error 38050
[shader("fragment")] float4 payloadInFragment(in payload Point data) : SV_Target { return 0; } //~ error 38050
