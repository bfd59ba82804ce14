// Ray-tracing pipelines.

typealias RAY_FLAG = uint;
typealias RAYQUERY_FLAG = uint;
static const uint RAY_FLAG_NONE = 0;
static const uint RAY_FLAG_FORCE_OPAQUE = 0x1;
static const uint RAY_FLAG_FORCE_NON_OPAQUE = 0x2;
static const uint RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH = 0x4;
static const uint RAY_FLAG_SKIP_CLOSEST_HIT_SHADER = 0x8;
static const uint RAY_FLAG_CULL_BACK_FACING_TRIANGLES = 0x10;
static const uint RAY_FLAG_CULL_FRONT_FACING_TRIANGLES = 0x20;
static const uint RAY_FLAG_CULL_OPAQUE = 0x40;
static const uint RAY_FLAG_CULL_NON_OPAQUE = 0x80;
static const uint RAY_FLAG_SKIP_TRIANGLES = 0x100;
static const uint RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES = 0x200;
static const uint RAY_FLAG_FORCE_OMM_2_STATE = 0x400;

static const uint HIT_KIND_TRIANGLE_FRONT_FACE = 254;
static const uint HIT_KIND_TRIANGLE_BACK_FACE = 255;

struct RayDesc
{
    float3 Origin;
    float TMin;
    float3 Direction;
    float TMax;
}

struct BuiltInTriangleIntersectionAttributes
{
    float2 barycentrics;
}

[__type("acceleration_structure")]
struct RaytracingAccelerationStructure
{
    [__on("spirv", "OpConvertUToAccelerationStructureKHR")] [__on("glsl", "accelerationStructureEXT")]
    __init(uint64_t address);
}

[__effects] [__stages("raygeneration closesthit miss")] [__on("hlsl", "+@struct TraceRay")]
void TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup, uint hitGroupStride,
    uint missShader, RayDesc ray, inout P payload)
{
    __traceRay(scene, flags, mask, hitGroup, hitGroupStride, missShader, ray.Origin, ray.TMin, ray.Direction,
        ray.TMax, payload);
}

[__effects] [__on("spirv", "+@payload OpTraceRayKHR")] [__on("glsl", "+@payload traceRayEXT")]
[__role("trace_ray")] [__on("wgsl", "+@payload traceRay")]
void __traceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup, uint hitGroupStride,
    uint missShader, float3 origin, float tMin, float3 direction, float tMax, inout P payload);

[__stages("raygeneration closesthit miss")]
void TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
    uint hitGroupStride, uint missShader, RayDesc ray, float time, inout P payload)
{
    __traceMotionRay(scene, flags, mask, hitGroup, hitGroupStride, missShader, ray.Origin, ray.TMin, ray.Direction,
        ray.TMax, time, payload);
}

[__effects] [__on("spirv", "+@payload OpTraceRayMotionNV")]
[__on("glsl", "+@payload +GL_NV_ray_tracing_motion_blur traceRayMotionNV")]
void __traceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
    uint hitGroupStride, uint missShader, float3 origin, float tMin, float3 direction, float tMax, float time,
    inout P payload);

[__effects] [__stages("raygeneration closesthit miss callable")] [__on("hlsl", "+@struct CallShader")]
[__on("spirv", "+@callable OpExecuteCallableKHR")] [__on("glsl", "+@callable executeCallableEXT")]
void CallShader<P>(uint shader, inout P payload);

[__effects] [__stages("intersection")] [__on("hlsl", "+@struct ReportHit")]
[__on("spirv", "+@hitAttribute OpReportIntersectionKHR $0 $1")]
[__on("glsl", "+@hitAttribute reportIntersectionEXT($0, $1)")]
bool ReportHit<A>(float t, uint kind, A attributes);

[__effects] [__stages("anyhit")] [__on("spirv", "OpIgnoreIntersectionKHR")] [__on("hlsl", "IgnoreHit")]
[__on("glsl", "builtin.ignoreIntersectionEXT")]
void IgnoreHit();

[__effects] [__stages("anyhit")] [__on("spirv", "OpTerminateRayKHR")] [__on("hlsl", "AcceptHitAndEndSearch")]
[__on("glsl", "builtin.terminateRayEXT")]
void AcceptHitAndEndSearch();

[__effects] [__stages("raygeneration intersection anyhit closesthit miss callable")]
[__on("spirv", "builtin.LaunchIdKHR")] [__on("hlsl", "DispatchRaysIndex")] [__on("glsl", "builtin.gl_LaunchIDEXT")]
[__on("wgsl", "builtin.ray_invocation_id")]
uint3 DispatchRaysIndex();

[__effects] [__stages("raygeneration intersection anyhit closesthit miss callable")]
[__on("spirv", "builtin.LaunchSizeKHR")] [__on("hlsl", "DispatchRaysDimensions")]
[__on("glsl", "builtin.gl_LaunchSizeEXT")]
[__on("wgsl", "builtin.num_ray_invocations")]
uint3 DispatchRaysDimensions();

[__effects] [__stages("intersection anyhit closesthit miss")] [__on("spirv", "builtin.WorldRayOriginKHR")]
[__on("hlsl", "WorldRayOrigin")] [__on("glsl", "builtin.gl_WorldRayOriginEXT")]
[__on("wgsl", "builtin.world_ray_origin")]
float3 WorldRayOrigin();

[__effects] [__stages("intersection anyhit closesthit miss")] [__on("spirv", "builtin.WorldRayDirectionKHR")]
[__on("hlsl", "WorldRayDirection")] [__on("glsl", "builtin.gl_WorldRayDirectionEXT")]
[__on("wgsl", "builtin.world_ray_direction")]
float3 WorldRayDirection();

[__effects] [__stages("intersection anyhit closesthit miss")] [__on("spirv", "builtin.RayTminKHR")]
[__on("hlsl", "RayTMin")] [__on("glsl", "builtin.gl_RayTminEXT")]
[__on("wgsl", "builtin.ray_t_min")]
float RayTMin();

[__effects] [__stages("intersection anyhit closesthit miss")] [__on("spirv", "builtin.RayTmaxKHR")]
[__on("hlsl", "RayTCurrent")] [__on("glsl", "builtin.gl_RayTmaxEXT")]
[__on("wgsl", "builtin.ray_t_current_max")]
float RayTCurrent();

[__effects] [__stages("intersection anyhit closesthit miss")] [__on("spirv", "builtin.IncomingRayFlagsKHR")]
[__on("hlsl", "RayFlags")] [__on("glsl", "builtin.gl_IncomingRayFlagsEXT")]
uint RayFlags();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.InstanceId")]
[__on("hlsl", "InstanceIndex")] [__on("glsl", "uint(gl_InstanceID)")]
uint InstanceIndex();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.InstanceCustomIndexKHR")]
[__on("hlsl", "InstanceID")] [__on("glsl", "uint(gl_InstanceCustomIndexEXT)")]
[__on("wgsl", "builtin.instance_custom_data")]
uint InstanceID();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.RayGeometryIndexKHR")]
[__on("hlsl", "GeometryIndex")] [__on("glsl", "uint(gl_GeometryIndexEXT)")]
[__on("wgsl", "builtin.geometry_index")]
uint GeometryIndex();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.PrimitiveId")]
[__on("hlsl", "PrimitiveIndex")] [__on("glsl", "uint(gl_PrimitiveID)")]
[__on("wgsl", "+primitive_index builtin.primitive_index")]
uint PrimitiveIndex();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.ObjectRayOriginKHR")]
[__on("hlsl", "ObjectRayOrigin")] [__on("glsl", "builtin.gl_ObjectRayOriginEXT")]
[__on("wgsl", "builtin.object_ray_origin")]
float3 ObjectRayOrigin();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.ObjectRayDirectionKHR")]
[__on("hlsl", "ObjectRayDirection")] [__on("glsl", "builtin.gl_ObjectRayDirectionEXT")]
[__on("wgsl", "builtin.object_ray_direction")]
float3 ObjectRayDirection();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.ObjectToWorldKHR")]
[__on("hlsl", "ObjectToWorld4x3")] [__on("glsl", "builtin.gl_ObjectToWorldEXT")]
[__on("wgsl", "builtin.object_to_world")]
float4x3 ObjectToWorld4x3();

[__effects] [__stages("intersection anyhit closesthit")] [__on("spirv", "builtin.WorldToObjectKHR")]
[__on("hlsl", "WorldToObject4x3")] [__on("glsl", "builtin.gl_WorldToObjectEXT")]
[__on("wgsl", "builtin.world_to_object")]
float4x3 WorldToObject4x3();

[__effects] [__stages("anyhit closesthit")] [__on("spirv", "builtin.HitKindKHR")] [__on("hlsl", "HitKind")]
[__on("glsl", "builtin.gl_HitKindEXT")]
[__on("wgsl", "builtin.hit_kind")]
uint HitKind();

float3x4 ObjectToWorld3x4() { return transpose(ObjectToWorld4x3()); }
float3x4 ObjectToWorld() { return ObjectToWorld3x4(); }
float3x4 WorldToObject3x4() { return transpose(WorldToObject4x3()); }
float3x4 WorldToObject() { return WorldToObject3x4(); }

[__effects] [__stages("intersection anyhit closesthit miss")] [__on("spirv", "builtin.CurrentRayTimeNV")]
[__on("glsl", "+GL_NV_ray_tracing_motion_blur builtin.gl_CurrentRayTimeNV")]
float RayCurrentTime();

[__stages("anyhit closesthit")]
float3 HitTriangleVertexPosition(uint vertex) { return __hitTriangle()[vertex]; }

[__effects] [__on("spirv", "builtin.HitTriangleVertexPositionsKHR")]
[__on("glsl", "+GL_EXT_ray_tracing_position_fetch builtin.gl_HitTriangleVertexPositionsEXT")]
Array<float3, 3> __hitTriangle();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.ClusterIDNV")]
[__on("glsl", "+GL_NV_cluster_acceleration_structure builtin.gl_ClusterIDNV")]
int GetClusterID();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.HitIsSphereNV")]
[__on("glsl", "+GL_NV_linear_swept_spheres builtin.gl_HitIsSphereNV")]
bool IsSphereHit();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.HitIsLSSNV")]
[__on("glsl", "+GL_NV_linear_swept_spheres builtin.gl_HitIsLSSNV")]
bool IsLssHit();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.HitSpherePositionNV")]
[__on("glsl", "+GL_NV_linear_swept_spheres builtin.gl_HitSpherePositionNV")]
float3 __spherePosition();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.HitSphereRadiusNV")]
[__on("glsl", "+GL_NV_linear_swept_spheres builtin.gl_HitSphereRadiusNV")]
float __sphereRadius();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.HitLSSPositionsNV")]
[__on("glsl", "+GL_NV_linear_swept_spheres builtin.gl_HitLSSPositionsNV")]
Array<float3, 2> __sweptPositions();

[__effects] [__stages("closesthit anyhit")] [__on("spirv", "builtin.HitLSSRadiiNV")]
[__on("glsl", "+GL_NV_linear_swept_spheres builtin.gl_HitLSSRadiiNV")]
Array<float, 2> __sweptRadii();

float4 GetSpherePositionAndRadius() { return float4(__spherePosition(), __sphereRadius()); }

float2x4 GetLssPositionsAndRadii() { return __sweptSpheres(__sweptPositions(), __sweptRadii()); }

float2x4 __sweptSpheres(float3 positions[2], float radii[2])
{
    return float2x4(float4(positions[0], radii[0]), float4(positions[1], radii[1]));
}
