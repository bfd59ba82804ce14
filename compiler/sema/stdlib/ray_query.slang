// Rays traced from within any stage.

typealias COMMITTED_STATUS = uint;
static const uint COMMITTED_NOTHING = 0;
static const uint COMMITTED_TRIANGLE_HIT = 1;
static const uint COMMITTED_PROCEDURAL_PRIMITIVE_HIT = 2;

typealias CANDIDATE_TYPE = uint;
static const uint CANDIDATE_NON_OPAQUE_TRIANGLE = 0;
static const uint CANDIDATE_PROCEDURAL_PRIMITIVE = 1;

static const uint RAYQUERY_FLAG_NONE = 0;
static const uint RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS = 1;

[__type("ray_query")]
struct RayQuery<let flags : uint = 0>
{
    [mutating] [ForceInline] [__effects] [__on("hlsl", ".TraceRayInline")]
    void TraceRayInline(RaytracingAccelerationStructure scene, uint moreFlags, uint mask, RayDesc ray)
    {
        __start(scene, flags | moreFlags, mask, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
    }

    [mutating] [__effects] [__role("start_ray_query")] [__on("spirv", "OpRayQueryInitializeKHR")]
    [__on("glsl", "rayQueryInitializeEXT")]
    [__on("wgsl", "rayQueryInitialize(&$0, $1, RayDesc($2, $3, $5, $7, $4, $6))")]
    [__on("metal", "$0.reset(raytracing::ray($4, $6, $5, $7), $1, $3, slang_ray_parameters($2))")]
    void __start(RaytracingAccelerationStructure scene, uint allFlags, uint mask, float3 origin, float tMin,
        float3 direction, float tMax);

    [mutating] [__effects] [__on("spirv", "OpRayQueryProceedKHR")] [__on("hlsl", ".Proceed")]
    [__on("glsl", "rayQueryProceedEXT")] [__on("wgsl", "rayQueryProceed(&$0)")] [__on("metal", ".next")]
    bool Proceed();

    [mutating] [__effects] [__on("spirv", "OpRayQueryTerminateKHR")] [__on("hlsl", ".Abort")]
    [__on("glsl", "rayQueryTerminateEXT")] [__on("wgsl", "rayQueryTerminate(&$0)")] [__on("metal", ".abort")]
    void Abort();

    [mutating] [__effects] [__on("spirv", "OpRayQueryConfirmIntersectionKHR")]
    [__on("hlsl", ".CommitNonOpaqueTriangleHit")] [__on("glsl", "rayQueryConfirmIntersectionEXT")]
    [__on("wgsl", "rayQueryConfirmIntersection(&$0)")] [__on("metal", ".commit_triangle_intersection")]
    void CommitNonOpaqueTriangleHit();

    [mutating] [__effects] [__on("spirv", "OpRayQueryGenerateIntersectionKHR")]
    [__on("hlsl", ".CommitProceduralPrimitiveHit")] [__on("glsl", "rayQueryGenerateIntersectionEXT")]
    [__on("wgsl", "rayQueryGenerateIntersection(&$0, $1)")] [__on("metal", ".commit_bounding_box_intersection")]
    void CommitProceduralPrimitiveHit(float t);
}

extension<let flags : uint> RayQuery<flags>
{
    [constref] [__effects] [__on("spirv", "OpRayQueryGetRayFlagsKHR")] [__on("hlsl", ".RayFlags")]
    [__on("glsl", "rayQueryGetRayFlagsEXT")]
    [__on("wgsl", "+@rayFlags")]
    uint RayFlags();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetRayTMinKHR")] [__on("hlsl", ".RayTMin")]
    [__on("glsl", "rayQueryGetRayTMinEXT")] [__on("metal", ".get_ray_min_distance")]
    [__on("wgsl", "+@rayTMin")]
    float RayTMin();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetWorldRayOriginKHR")] [__on("hlsl", ".WorldRayOrigin")]
    [__on("glsl", "rayQueryGetWorldRayOriginEXT")] [__on("metal", ".get_world_space_ray_origin")]
    [__on("wgsl", "+@rayOrigin")]
    float3 WorldRayOrigin();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetWorldRayDirectionKHR")] [__on("hlsl", ".WorldRayDirection")]
    [__on("glsl", "rayQueryGetWorldRayDirectionEXT")] [__on("metal", ".get_world_space_ray_direction")]
    [__on("wgsl", "+@rayDirection")]
    float3 WorldRayDirection();

    [constref] [__effects] [__on("hlsl", ".CandidateProceduralPrimitiveNonOpaque")]
    [__on("metal", ".is_candidate_non_opaque_bounding_box")]
    bool CandidateProceduralPrimitiveNonOpaque() { return !__isOpaqueBox(); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionCandidateAABBOpaqueKHR")]
    [__on("glsl", "rayQueryGetIntersectionCandidateAABBOpaqueEXT")]
    bool __isOpaqueBox();
}

extension<let flags : uint> RayQuery<flags>
{
    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionTypeKHR $0 #0")] [__on("hlsl", ".CandidateType")]
    [__on("glsl", "rayQueryGetIntersectionTypeEXT($0, false)")]
    [__on("wgsl", "u32(rayQueryGetCandidateIntersection(&$0).kind != 1u)")]
    [__on("metal", "uint($0.get_candidate_intersection_type()) - 1u")]
    uint CandidateType();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionTKHR $0 #0")]
    [__on("hlsl", ".CandidateTriangleRayT")] [__on("glsl", "rayQueryGetIntersectionTEXT($0, false)")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).t")] [__on("metal", ".get_candidate_triangle_distance")]
    float CandidateTriangleRayT();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionInstanceIdKHR $0 #0")]
    [__on("hlsl", ".CandidateInstanceIndex")] [__on("glsl", "uint(rayQueryGetIntersectionInstanceIdEXT($0, false))")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).instance_index")] [__on("metal", ".get_candidate_instance_id")]
    uint CandidateInstanceIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionInstanceCustomIndexKHR $0 #0")]
    [__on("hlsl", ".CandidateInstanceID")]
    [__on("glsl", "uint(rayQueryGetIntersectionInstanceCustomIndexEXT($0, false))")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).instance_custom_data")]
    [__on("metal", ".get_candidate_user_instance_id")]
    uint CandidateInstanceID();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR $0 #0")]
    [__on("hlsl", ".CandidateInstanceContributionToHitGroupIndex")]
    [__on("glsl", "uint(rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT($0, false))")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).sbt_record_offset")]
    uint CandidateInstanceContributionToHitGroupIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionGeometryIndexKHR $0 #0")]
    [__on("hlsl", ".CandidateGeometryIndex")]
    [__on("glsl", "uint(rayQueryGetIntersectionGeometryIndexEXT($0, false))")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).geometry_index")] [__on("metal", ".get_candidate_geometry_id")]
    uint CandidateGeometryIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionPrimitiveIndexKHR $0 #0")]
    [__on("hlsl", ".CandidatePrimitiveIndex")]
    [__on("glsl", "uint(rayQueryGetIntersectionPrimitiveIndexEXT($0, false))")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).primitive_index")]
    [__on("metal", ".get_candidate_primitive_id")]
    uint CandidatePrimitiveIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionBarycentricsKHR $0 #0")]
    [__on("hlsl", ".CandidateTriangleBarycentrics")]
    [__on("glsl", "rayQueryGetIntersectionBarycentricsEXT($0, false)")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).barycentrics")]
    [__on("metal", ".get_candidate_triangle_barycentric_coord")]
    float2 CandidateTriangleBarycentrics();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionFrontFaceKHR $0 #0")]
    [__on("hlsl", ".CandidateTriangleFrontFace")] [__on("glsl", "rayQueryGetIntersectionFrontFaceEXT($0, false)")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).front_face")]
    [__on("metal", ".is_candidate_triangle_front_facing")]
    bool CandidateTriangleFrontFace();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionObjectRayOriginKHR $0 #0")]
    [__on("hlsl", ".CandidateObjectRayOrigin")] [__on("glsl", "rayQueryGetIntersectionObjectRayOriginEXT($0, false)")]
    [__on("metal", ".get_candidate_ray_origin")]
    float3 CandidateObjectRayOrigin() { return mul(float4(WorldRayOrigin(), 1), CandidateWorldToObject4x3()); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionObjectRayDirectionKHR $0 #0")]
    [__on("hlsl", ".CandidateObjectRayDirection")]
    [__on("glsl", "rayQueryGetIntersectionObjectRayDirectionEXT($0, false)")]
    [__on("metal", ".get_candidate_ray_direction")]
    float3 CandidateObjectRayDirection() { return mul(float4(WorldRayDirection(), 0), CandidateWorldToObject4x3()); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionObjectToWorldKHR $0 #0")]
    [__on("hlsl", ".CandidateObjectToWorld4x3")] [__on("glsl", "rayQueryGetIntersectionObjectToWorldEXT($0, false)")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).object_to_world")]
    [__on("metal", ".get_candidate_object_to_world_transform")]
    float4x3 CandidateObjectToWorld4x3();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionWorldToObjectKHR $0 #0")]
    [__on("hlsl", ".CandidateWorldToObject4x3")] [__on("glsl", "rayQueryGetIntersectionWorldToObjectEXT($0, false)")]
    [__on("wgsl", "rayQueryGetCandidateIntersection(&$0).world_to_object")]
    [__on("metal", ".get_candidate_world_to_object_transform")]
    float4x3 CandidateWorldToObject4x3();

    [constref] float3x4 CandidateObjectToWorld3x4() { return transpose(CandidateObjectToWorld4x3()); }
    [constref] float3x4 CandidateWorldToObject3x4() { return transpose(CandidateWorldToObject4x3()); }
}

extension<let flags : uint> RayQuery<flags>
{
    [constref] uint CandidateRayInstanceId() { return CandidateInstanceIndex(); }
    [constref] uint CandidateRayInstanceCustomIndex() { return CandidateInstanceID(); }
    [constref]
    uint CandidateRayInstanceShaderBindingTableRecordOffset() { return CandidateInstanceContributionToHitGroupIndex(); }
    [constref] uint CandidateRayGeometryIndex() { return CandidateGeometryIndex(); }
    [constref] uint CandidateRayPrimitiveIndex() { return CandidatePrimitiveIndex(); }
    [constref] float2 CandidateRayBarycentrics() { return CandidateTriangleBarycentrics(); }
    [constref] bool CandidateRayFrontFace() { return CandidateTriangleFrontFace(); }
    [constref] float3 CandidateRayObjectRayOrigin() { return CandidateObjectRayOrigin(); }
    [constref] float3 CandidateRayObjectRayDirection() { return CandidateObjectRayDirection(); }
    [constref] float4x3 CandidateRayObjectToWorld() { return CandidateObjectToWorld4x3(); }
    [constref] float4x3 CandidateRayWorldToObject() { return CandidateWorldToObject4x3(); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionTriangleVertexPositionsKHR $0 #0")]
    Array<float3, 3> CandidateGetIntersectionTriangleVertexPositions()
    {
        float3 positions[3];
        __triangle(false, positions);
        return positions;
    }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetClusterIdNV $0 #0")]
    [__on("glsl", "+GL_NV_cluster_acceleration_structure rayQueryGetIntersectionClusterIdNV($0, false)")]
    int CandidateClusterID();

    [constref] [__effects] [__on("spirv", "OpRayQueryIsSphereHitNV $0 #0")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryIsSphereHitNV($0, false)")]
    bool CandidateIsNonOpaqueSphereNV();

    [constref] [__effects] [__on("spirv", "OpRayQueryIsLSSHitNV $0 #0")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryIsLSSHitNV($0, false)")]
    bool CandidateIsNonOpaqueLssNV();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionLSSHitValueNV $0 #0")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionLSSHitValueNV($0, false)")]
    float CandidateLssHitParameterNV();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionSpherePositionNV $0 #0")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionSpherePositionNV($0, false)")]
    float3 __candidateSpherePosition();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionSphereRadiusNV $0 #0")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionSphereRadiusNV($0, false)")]
    float __candidateSphereRadius();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionLSSPositionsNV $0 #0")]
    Array<float3, 2> __candidateSweptPositions()
    {
        float3 ends[2];
        __sweptPositions(false, ends);
        return ends;
    }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionLSSRadiiNV $0 #0")]
    Array<float, 2> __candidateSweptRadii()
    {
        float ends[2];
        __sweptRadii(false, ends);
        return ends;
    }

    [constref]
    float4 CandidateSphereObjectPositionAndRadiusNV()
    {
        return float4(__candidateSpherePosition(), __candidateSphereRadius());
    }

    [constref]
    float2x4 CandidateLssObjectPositionsAndRadiiNV()
    {
        return __sweptSpheres(__candidateSweptPositions(), __candidateSweptRadii());
    }
}

extension<let flags : uint> RayQuery<flags>
{
    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionTypeKHR $0 #1")]
    [__on("hlsl", ".CommittedStatus")] [__on("glsl", "rayQueryGetIntersectionTypeEXT($0, true)")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).kind")]
    [__on("metal", "uint($0.get_committed_intersection_type())")]
    uint CommittedStatus();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionTKHR $0 #1")] [__on("hlsl", ".CommittedRayT")]
    [__on("glsl", "rayQueryGetIntersectionTEXT($0, true)")] [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).t")]
    [__on("metal", ".get_committed_distance")]
    float CommittedRayT();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionInstanceIdKHR $0 #1")]
    [__on("hlsl", ".CommittedInstanceIndex")] [__on("glsl", "uint(rayQueryGetIntersectionInstanceIdEXT($0, true))")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).instance_index")] [__on("metal", ".get_committed_instance_id")]
    uint CommittedInstanceIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionInstanceCustomIndexKHR $0 #1")]
    [__on("hlsl", ".CommittedInstanceID")]
    [__on("glsl", "uint(rayQueryGetIntersectionInstanceCustomIndexEXT($0, true))")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).instance_custom_data")]
    [__on("metal", ".get_committed_user_instance_id")]
    uint CommittedInstanceID();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR $0 #1")]
    [__on("hlsl", ".CommittedInstanceContributionToHitGroupIndex")]
    [__on("glsl", "uint(rayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetEXT($0, true))")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).sbt_record_offset")]
    uint CommittedInstanceContributionToHitGroupIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionGeometryIndexKHR $0 #1")]
    [__on("hlsl", ".CommittedGeometryIndex")]
    [__on("glsl", "uint(rayQueryGetIntersectionGeometryIndexEXT($0, true))")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).geometry_index")] [__on("metal", ".get_committed_geometry_id")]
    uint CommittedGeometryIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionPrimitiveIndexKHR $0 #1")]
    [__on("hlsl", ".CommittedPrimitiveIndex")]
    [__on("glsl", "uint(rayQueryGetIntersectionPrimitiveIndexEXT($0, true))")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).primitive_index")]
    [__on("metal", ".get_committed_primitive_id")]
    uint CommittedPrimitiveIndex();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionBarycentricsKHR $0 #1")]
    [__on("hlsl", ".CommittedTriangleBarycentrics")]
    [__on("glsl", "rayQueryGetIntersectionBarycentricsEXT($0, true)")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).barycentrics")]
    [__on("metal", ".get_committed_triangle_barycentric_coord")]
    float2 CommittedTriangleBarycentrics();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionFrontFaceKHR $0 #1")]
    [__on("hlsl", ".CommittedTriangleFrontFace")] [__on("glsl", "rayQueryGetIntersectionFrontFaceEXT($0, true)")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).front_face")]
    [__on("metal", ".is_committed_triangle_front_facing")]
    bool CommittedTriangleFrontFace();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionObjectRayOriginKHR $0 #1")]
    [__on("hlsl", ".CommittedObjectRayOrigin")] [__on("glsl", "rayQueryGetIntersectionObjectRayOriginEXT($0, true)")]
    [__on("metal", ".get_committed_ray_origin")]
    float3 CommittedObjectRayOrigin() { return mul(float4(WorldRayOrigin(), 1), CommittedWorldToObject4x3()); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionObjectRayDirectionKHR $0 #1")]
    [__on("hlsl", ".CommittedObjectRayDirection")]
    [__on("glsl", "rayQueryGetIntersectionObjectRayDirectionEXT($0, true)")]
    [__on("metal", ".get_committed_ray_direction")]
    float3 CommittedObjectRayDirection() { return mul(float4(WorldRayDirection(), 0), CommittedWorldToObject4x3()); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionObjectToWorldKHR $0 #1")]
    [__on("hlsl", ".CommittedObjectToWorld4x3")] [__on("glsl", "rayQueryGetIntersectionObjectToWorldEXT($0, true)")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).object_to_world")]
    [__on("metal", ".get_committed_object_to_world_transform")]
    float4x3 CommittedObjectToWorld4x3();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionWorldToObjectKHR $0 #1")]
    [__on("hlsl", ".CommittedWorldToObject4x3")] [__on("glsl", "rayQueryGetIntersectionWorldToObjectEXT($0, true)")]
    [__on("wgsl", "rayQueryGetCommittedIntersection(&$0).world_to_object")]
    [__on("metal", ".get_committed_world_to_object_transform")]
    float4x3 CommittedWorldToObject4x3();

    [constref] float3x4 CommittedObjectToWorld3x4() { return transpose(CommittedObjectToWorld4x3()); }
    [constref] float3x4 CommittedWorldToObject3x4() { return transpose(CommittedWorldToObject4x3()); }
}

extension<let flags : uint> RayQuery<flags>
{
    [constref] uint CommittedRayInstanceId() { return CommittedInstanceIndex(); }
    [constref] uint CommittedRayInstanceCustomIndex() { return CommittedInstanceID(); }
    [constref]
    uint CommittedRayInstanceShaderBindingTableRecordOffset() { return CommittedInstanceContributionToHitGroupIndex(); }
    [constref] uint CommittedRayGeometryIndex() { return CommittedGeometryIndex(); }
    [constref] uint CommittedRayPrimitiveIndex() { return CommittedPrimitiveIndex(); }
    [constref] float2 CommittedRayBarycentrics() { return CommittedTriangleBarycentrics(); }
    [constref] bool CommittedRayFrontFace() { return CommittedTriangleFrontFace(); }
    [constref] float3 CommittedRayObjectRayOrigin() { return CommittedObjectRayOrigin(); }
    [constref] float3 CommittedRayObjectRayDirection() { return CommittedObjectRayDirection(); }
    [constref] float4x3 CommittedRayObjectToWorld() { return CommittedObjectToWorld4x3(); }
    [constref] float4x3 CommittedRayWorldToObject() { return CommittedWorldToObject4x3(); }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionTriangleVertexPositionsKHR $0 #1")]
    Array<float3, 3> CommittedGetIntersectionTriangleVertexPositions()
    {
        float3 positions[3];
        __triangle(true, positions);
        return positions;
    }

    [constref] [__effects]
    [__on("glsl", "+GL_EXT_ray_tracing_position_fetch rayQueryGetIntersectionTriangleVertexPositionsEXT")]
    void __triangle(bool committed, out float3 positions[3]);

    [constref] [__effects] [__on("spirv", "OpRayQueryGetClusterIdNV $0 #1")]
    [__on("glsl", "+GL_NV_cluster_acceleration_structure rayQueryGetIntersectionClusterIdNV($0, true)")]
    int CommittedClusterID();

    [constref] [__effects] [__on("spirv", "OpRayQueryIsSphereHitNV $0 #1")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryIsSphereHitNV($0, true)")]
    bool CommittedIsSphereNV();

    [constref] [__effects] [__on("spirv", "OpRayQueryIsLSSHitNV $0 #1")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryIsLSSHitNV($0, true)")]
    bool CommittedIsLssNV();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionLSSHitValueNV $0 #1")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionLSSHitValueNV($0, true)")]
    float CommittedLssHitParameterNV();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionSpherePositionNV $0 #1")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionSpherePositionNV($0, true)")]
    float3 __committedSpherePosition();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionSphereRadiusNV $0 #1")]
    [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionSphereRadiusNV($0, true)")]
    float __committedSphereRadius();

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionLSSPositionsNV $0 #1")]
    Array<float3, 2> __committedSweptPositions()
    {
        float3 ends[2];
        __sweptPositions(true, ends);
        return ends;
    }

    [constref] [__effects] [__on("spirv", "OpRayQueryGetIntersectionLSSRadiiNV $0 #1")]
    Array<float, 2> __committedSweptRadii()
    {
        float ends[2];
        __sweptRadii(true, ends);
        return ends;
    }

    [constref]
    float4 CommittedSphereObjectPositionAndRadiusNV()
    {
        return float4(__committedSpherePosition(), __committedSphereRadius());
    }

    [constref]
    float2x4 CommittedLssObjectPositionsAndRadiiNV()
    {
        return __sweptSpheres(__committedSweptPositions(), __committedSweptRadii());
    }
}

extension<let flags : uint> RayQuery<flags>
{
    [constref] [__effects] [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionLSSPositionsNV")]
    void __sweptPositions(bool committed, out float3 ends[2]);

    [constref] [__effects] [__on("glsl", "+GL_NV_linear_swept_spheres rayQueryGetIntersectionLSSRadiiNV")]
    void __sweptRadii(bool committed, out float ends[2]);
}
