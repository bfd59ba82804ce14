//@ targets spirv glsl hlsl
struct Payload { float2 weights; }

[shader("closesthit")]
void main(BuiltInTriangleIntersectionAttributes hit, inout Payload payload) { payload.weights = hit.barycentrics; }
