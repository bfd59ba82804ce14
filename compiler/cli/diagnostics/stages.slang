//# SYSTEM_VALUE_TYPE
[shader("compute")] [numthreads(1, 1, 1)]
void main(float3 id : SV_DispatchThreadID) {}

//# MISPLACED_SYSTEM_VALUE
[shader("vertex")] float4 main(uint3 id : SV_DispatchThreadID) : SV_Position { return id.x; }

//# PER_PRIMITIVE_VALUE
struct Vertex { float4 position : SV_Position; uint id : SV_PrimitiveID; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1]) {}

//# SECOND_DEPTH
[shader("fragment")]
void main(out float depth : SV_Depth, out float least : SV_DepthGreaterEqual) { depth = least = 0; }

//# DERIVATIVE_GROUP
[shader("compute")] [numthreads(3, 1, 1)] [DerivativeGroupQuad] void main() {}

//# NO_SUCH_ENTRY_POINT -target spirv -entry mian -o example.spv
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# NO_STAGE -target spirv -entry main -o example.spv
void main() {}

//# IGNORED_ON_PARAMETER
RWStructuredBuffer<float> results;
struct Frame { float time; }
[shader("compute")] [numthreads(1, 1, 1)]
void main([vk::push_constant] ConstantBuffer<Frame> frame) { results[0] = frame.time; }

//# RESOURCE_RESULT
Texture2D albedo;
[shader("fragment")] Texture2D main() { return albedo; }

//# ARRAY_RESULT
typealias Colours = float4[2];
[shader("fragment")] Colours main() : SV_Target { return {}; }

//# GENERIC_ENTRY_POINT
[shader("compute")] [numthreads(1, 1, 1)]
void main<T>() {}

//# MISSING_STREAM
[shader("geometry")] [maxvertexcount(3)] void main(triangle float4 corners[3] : SV_Position) {}

//# MISSING_VERTEX_COUNT
struct Vertex { float4 position : SV_Position; }
[shader("geometry")] void main(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {}

//# MISSING_TOPOLOGY
struct Vertex { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)]
void main(out vertices Vertex corners[3], out indices uint3 triangles[1]) {}

//# MISSING_MESH_OUTPUT
struct Vertex { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3]) {}

//# INVALID_VARYING
struct Vertex { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices float3 triangles[1]) {}

//# VARYING_UNFIT_FOR_TARGET
[shader("vertex")] float4 main(bool2 flags : FLAGS) : SV_Position { return flags.x; }

//# STAGE_HAS_NO_OUTPUT
[shader("compute")] [numthreads(1, 1, 1)]
float main() { return 1; }

//# STAGE_HAS_NO_INPUT
struct Payload { float3 colour; }
[shader("miss")] void main(Payload payload) {}

//# NOT_A_STAGE_INPUT
[shader("fragment")] float4 main(float weight : WEIGHT) : SV_Target { return GetAttributeAtVertex(weight, 0); }

//# VARYING_EXISTENTIAL
interface IShape { float area(); }
struct Circle : IShape { float radius; float area() { return 3.14 * radius * radius; } }
[shader("fragment")] float4 main(IShape shape : SHAPE) : SV_Target { return shape.area(); }

//# PAYLOAD_ACCESS
[raypayload] struct Payload { float3 colour; }

//# UNKNOWN_SYSTEM_VALUE
[shader("fragment")] float4 main(float4 position : SV_FragCoord) : SV_Target { return position; }

//# INVALID_TOPOLOGY
struct Vertex { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[3], out indices uint2 lines[1]) {}

//# MESH_OUTPUT_WITHOUT_OUT
struct Vertex { float4 position : SV_Position; }
void emit(vertices Vertex corners[3]) {}

//# MESH_OUTPUT_NOT_ARRAY
struct Vertex { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corner, out indices uint3 triangles[1]) {}

//# MESH_OUTPUT_LENGTH
struct Vertex { float4 position : SV_Position; }
[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void main(out vertices Vertex corners[], out indices uint3 triangles[1]) {}

//# NEEDLESS_MESH_MODIFIER
struct Vertex { float4 position : SV_Position; }
void emit(out vertices OutputVertices<Vertex, 3> corners) {}

//# MESH_OUTPUT_READ
struct Vertex { float4 position : SV_Position; }
void mirror(out vertices Vertex corners[2]) { corners[1] = corners[0]; }

//# UNKNOWN_LOCATION
struct Patch { float edges[3] : SV_TessFactor; float3 centre : CENTRE; }
[shader("domain")] [domain("tri")]
float4 main(Patch patch) : SV_Position { return float4(patch.centre, 1); }

//# MIXED_LOCATIONS -target spirv
struct Corner { [vk::location(0)] float4 position; float4 normal; }
[shader("vertex")] float4 main(Corner corner) : SV_Position { return corner.position + corner.normal; }

//# OVERLAPPING_LOCATIONS -target spirv
struct Corner { [vk::location(0)] float4x4 model; [vk::location(1)] float4 position; }
[shader("vertex")] float4 main(Corner corner) : SV_Position { return mul(corner.model, corner.position); }

//# GROUP_TOO_LARGE -target hlsl
[shader("compute")] [numthreads(64, 64, 1)] void main() {}
