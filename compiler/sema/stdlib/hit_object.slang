// The result of a ray, kept so that invocations can be reordered before it is shaded.
//
// The SPIR-V writer takes NVIDIA's twin of each `EXT` instruction if the module needs any of theirs.

[__type("hit_object")]
struct HitObject
{
    [__stages("raygeneration closesthit miss")]
    [ForceInline] __init() { __recordEmpty(); }

    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::MakeNop")]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeNop()
    {
        HitObject hit;
        hit.__recordEmpty();
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "OpHitObjectRecordEmptyEXT")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectRecordEmptyNV")]
    void __recordEmpty();
}

extension HitObject
{
    [ForceInline] [__effects] [__on("hlsl", "+@struct dx::HitObject::TraceRay")]
    [__stages("raygeneration closesthit miss")]
    static HitObject TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
        uint hitGroupStride, uint missShader, RayDesc ray, inout P payload)
    {
        HitObject hit;
        hit.__trace(scene, flags, mask, hitGroup, hitGroupStride, missShader, ray.Origin, ray.TMin, ray.Direction,
            ray.TMax, payload);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@payload OpHitObjectTraceRayEXT")]
    [__on("glsl", "+@payload +GL_NV_shader_invocation_reorder hitObjectTraceRayNV")]
    void __trace<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup, uint hitGroupStride,
        uint missShader, float3 origin, float tMin, float3 direction, float tMax, inout P payload);

    [__stages("raygeneration closesthit miss")]
    [ForceInline] static HitObject MakeMiss(uint missShader, RayDesc ray) { return MakeMiss(0u, missShader, ray); }

    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::MakeMiss")]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeMiss(uint flags, uint missShader, RayDesc ray)
    {
        HitObject hit;
        hit.__recordMiss(flags, missShader, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "OpHitObjectRecordMissEXT")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectRecordMissNV($0, $2, $3, $4, $5, $6)")]
    void __recordMiss(uint flags, uint missShader, float3 origin, float tMin, float3 direction, float tMax);

    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::FromRayQuery")]
    [__stages("raygeneration closesthit miss")]
    static HitObject FromRayQuery<let flags : uint>(inout RayQuery<flags> query);

    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::FromRayQuery")]
    [__stages("raygeneration closesthit miss")]
    static HitObject FromRayQuery<let flags : uint, A>(inout RayQuery<flags> query, uint kind, A attributes);

    [ForceInline]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeHit<A>(RaytracingAccelerationStructure scene, uint instance, uint geometry, uint primitive,
        uint kind, uint hitGroup, uint hitGroupStride, RayDesc ray, A attributes)
    {
        HitObject hit;
        hit.__recordHit(scene, int(instance), int(primitive), int(geometry), kind, hitGroup, hitGroupStride,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, attributes);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@hitObjectAttribute OpHitObjectRecordHitNV")]
    [__on("glsl", "+@hitObjectAttribute +GL_NV_shader_invocation_reorder hitObjectRecordHitNV")]
    void __recordHit<A>(RaytracingAccelerationStructure scene, int instance, int primitive, int geometry, uint kind,
        uint hitGroup, uint hitGroupStride, float3 origin, float tMin, float3 direction, float tMax, A attributes);

    [ForceInline]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeHit<A>(uint record, RaytracingAccelerationStructure scene, uint instance, uint geometry,
        uint primitive, uint kind, RayDesc ray, A attributes)
    {
        HitObject hit;
        hit.__recordHitAt(scene, int(instance), int(primitive), int(geometry), kind, record, ray.Origin, ray.TMin,
            ray.Direction, ray.TMax, attributes);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@hitObjectAttribute OpHitObjectRecordHitWithIndexNV")]
    [__on("glsl", "+@hitObjectAttribute +GL_NV_shader_invocation_reorder hitObjectRecordHitWithIndexNV")]
    void __recordHitAt<A>(RaytracingAccelerationStructure scene, int instance, int primitive, int geometry, uint kind,
        uint record, float3 origin, float tMin, float3 direction, float tMax, A attributes);
}

extension HitObject
{
    [ForceInline]
    [__stages("raygeneration closesthit miss")]
    static HitObject TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
        uint hitGroupStride, uint missShader, RayDesc ray, float time, inout P payload)
    {
        HitObject hit;
        hit.__traceMotion(scene, flags, mask, hitGroup, hitGroupStride, missShader, ray.Origin, ray.TMin,
            ray.Direction, ray.TMax, time, payload);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@payload OpHitObjectTraceRayMotionEXT")]
    [__on("glsl", "+@payload +GL_NV_shader_invocation_reorder +GL_NV_ray_tracing_motion_blur hitObjectTraceRayMotionNV")]
    void __traceMotion<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
        uint hitGroupStride, uint missShader, float3 origin, float tMin, float3 direction, float tMax, float time,
        inout P payload);

    [ForceInline]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeMotionMiss(uint missShader, RayDesc ray, float time)
    {
        HitObject hit;
        hit.__recordMissMotion(0u, missShader, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "OpHitObjectRecordMissMotionEXT")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder +GL_NV_ray_tracing_motion_blur hitObjectRecordMissMotionNV($0, $2, $3, $4, $5, $6, $7)")]
    void __recordMissMotion(uint flags, uint missShader, float3 origin, float tMin, float3 direction, float tMax,
        float time);

    [ForceInline]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeMotionHit<A>(RaytracingAccelerationStructure scene, uint instance, uint geometry,
        uint primitive, uint kind, uint hitGroup, uint hitGroupStride, RayDesc ray, float time, A attributes)
    {
        HitObject hit;
        hit.__recordHitMotion(scene, int(instance), int(primitive), int(geometry), kind, hitGroup, hitGroupStride,
            ray.Origin, ray.TMin, ray.Direction, ray.TMax, time, attributes);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@hitObjectAttribute OpHitObjectRecordHitMotionNV")]
    [__on("glsl", "+@hitObjectAttribute +GL_NV_shader_invocation_reorder +GL_NV_ray_tracing_motion_blur hitObjectRecordHitMotionNV")]
    void __recordHitMotion<A>(RaytracingAccelerationStructure scene, int instance, int primitive, int geometry,
        uint kind, uint hitGroup, uint hitGroupStride, float3 origin, float tMin, float3 direction, float tMax,
        float time, A attributes);

    [ForceInline]
    [__stages("raygeneration closesthit miss")]
    static HitObject MakeMotionHit<A>(uint record, RaytracingAccelerationStructure scene, uint instance,
        uint geometry, uint primitive, uint kind, RayDesc ray, float time, A attributes)
    {
        HitObject hit;
        hit.__recordHitAtMotion(scene, int(instance), int(primitive), int(geometry), kind, record, ray.Origin,
            ray.TMin, ray.Direction, ray.TMax, time, attributes);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@hitObjectAttribute OpHitObjectRecordHitWithIndexMotionNV")]
    [__on("glsl", "+@hitObjectAttribute +GL_NV_shader_invocation_reorder +GL_NV_ray_tracing_motion_blur hitObjectRecordHitWithIndexMotionNV")]
    void __recordHitAtMotion<A>(RaytracingAccelerationStructure scene, int instance, int primitive, int geometry,
        uint kind, uint record, float3 origin, float tMin, float3 direction, float tMax, float time, A attributes);
}

extension HitObject
{
    [__effects] [__on("spirv", "+@payload OpHitObjectExecuteShaderEXT")] [__on("hlsl", "+@struct dx::HitObject::Invoke")]
    [__on("glsl", "+@payload +GL_NV_shader_invocation_reorder hitObjectExecuteShaderNV")]
    static void Invoke<P>(__constref HitObject hit, inout P payload);

    [ForceInline]
    static void Invoke<P>(RaytracingAccelerationStructure scene, __constref HitObject hit, inout P payload)
    {
        Invoke(hit, payload);
    }

    [constref] [ForceInline]
    A GetAttributes<A>()
    {
        A attributes;
        __attributes(attributes);
        return attributes;
    }

    [constref] [__effects] [__on("spirv", "+@hitObjectAttribute OpHitObjectGetAttributesEXT")]
    [__on("hlsl", ".GetAttributes")]
    [__on("glsl", "+@hitObjectAttribute +GL_NV_shader_invocation_reorder hitObjectGetAttributesNV")]
    void __attributes<A>(out A attributes);

    [constref] [ForceInline]
    RayDesc GetRayDesc()
    {
        return RayDesc(GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent());
    }

    [constref] [__effects] [__on("spirv", "OpHitObjectIsHitEXT")] [__on("hlsl", ".IsHit")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectIsHitNV")]
    bool IsHit();

    [constref] [__effects] [__on("spirv", "OpHitObjectIsMissEXT")] [__on("hlsl", ".IsMiss")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectIsMissNV")]
    bool IsMiss();

    [constref] [__effects] [__on("spirv", "OpHitObjectIsEmptyEXT")] [__on("hlsl", ".IsNop")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectIsEmptyNV")]
    bool IsNop();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetRayTMinEXT")] [__on("hlsl", ".GetRayTMin")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetRayTMinNV")]
    float GetRayTMin();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetRayTMaxEXT")] [__on("hlsl", ".GetRayTCurrent")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetRayTMaxNV")]
    float GetRayTCurrent();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetWorldRayOriginEXT")] [__on("hlsl", ".GetWorldRayOrigin")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetWorldRayOriginNV")]
    float3 GetWorldRayOrigin();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetWorldRayDirectionEXT")]
    [__on("hlsl", ".GetWorldRayDirection")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetWorldRayDirectionNV")]
    float3 GetWorldRayDirection();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetObjectRayOriginEXT")] [__on("hlsl", ".GetObjectRayOrigin")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetObjectRayOriginNV")]
    float3 GetObjectRayOrigin();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetObjectRayDirectionEXT")]
    [__on("hlsl", ".GetObjectRayDirection")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetObjectRayDirectionNV")]
    float3 GetObjectRayDirection();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetInstanceIdEXT")] [__on("hlsl", ".GetInstanceIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetInstanceIdNV($0))")]
    uint GetInstanceIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetInstanceCustomIndexEXT")] [__on("hlsl", ".GetInstanceID")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetInstanceCustomIndexNV($0))")]
    uint GetInstanceID();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetGeometryIndexEXT")] [__on("hlsl", ".GetGeometryIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetGeometryIndexNV($0))")]
    uint GetGeometryIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetPrimitiveIndexEXT")] [__on("hlsl", ".GetPrimitiveIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetPrimitiveIndexNV($0))")]
    uint GetPrimitiveIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetHitKindEXT")] [__on("hlsl", ".GetHitKind")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetHitKindNV($0))")]
    uint GetHitKind();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetShaderBindingTableRecordIndexEXT")]
    [__on("hlsl", ".GetShaderTableIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetShaderBindingTableRecordIndexNV($0))")]
    uint GetShaderTableIndex();

    [mutating] [__effects] [__on("spirv", "OpHitObjectSetShaderBindingTableRecordIndexEXT")]
    [__on("hlsl", ".SetShaderTableIndex")]
    void SetShaderTableIndex(uint record);

    [constref] [__effects] [__on("spirv", "OpHitObjectGetRayFlagsEXT")] [__on("hlsl", ".GetRayFlags")]
    uint GetRayFlags();

    [constref] [__effects] [__on("hlsl", ".LoadLocalRootTableConstant")]
    uint LoadLocalRootTableConstant(uint byteOffset);

    [constref] [__effects] [__on("spirv", "OpHitObjectGetShaderRecordBufferHandleEXT")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetShaderRecordBufferHandleNV")]
    uint2 GetShaderRecordBufferHandle();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetCurrentTimeEXT")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetCurrentTimeNV")]
    float GetCurrentTime();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetObjectToWorldEXT")] [__on("hlsl", ".GetObjectToWorld4x3")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetObjectToWorldNV")]
    float4x3 GetObjectToWorld4x3();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetWorldToObjectEXT")] [__on("hlsl", ".GetWorldToObject4x3")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetWorldToObjectNV")]
    float4x3 GetWorldToObject4x3();

    [constref] [ForceInline] float4x3 GetObjectToWorld() { return GetObjectToWorld4x3(); }
    [constref] [ForceInline] float3x4 GetObjectToWorld3x4() { return transpose(GetObjectToWorld4x3()); }
    [constref] [ForceInline] float4x3 GetWorldToObject() { return GetWorldToObject4x3(); }
    [constref] [ForceInline] float3x4 GetWorldToObject3x4() { return transpose(GetWorldToObject4x3()); }
}

// NVIDIA's further kinds of geometry.
extension HitObject
{
    [constref] [__effects] [__on("spirv", "OpHitObjectGetClusterIdNV")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder +GL_NV_cluster_acceleration_structure hitObjectGetClusterIdNV")]
    int GetClusterID();

    [constref] [__effects] [__on("spirv", "OpHitObjectIsSphereHitNV")] bool IsSphereHit();
    [constref] [__effects] [__on("spirv", "OpHitObjectGetSpherePositionNV")] float3 __spherePosition();
    [constref] [__effects] [__on("spirv", "OpHitObjectGetSphereRadiusNV")] float __sphereRadius();
    [constref]
    [ForceInline] float4 GetSpherePositionAndRadius() { return float4(__spherePosition(), __sphereRadius()); }

    [constref] [__effects] [__on("spirv", "OpHitObjectIsLSSHitNV")] bool IsLssHit();
    [constref] [__effects] [__on("spirv", "OpHitObjectGetLSSPositionsNV")] Array<float3, 2> __sweptPositions();
    [constref] [__effects] [__on("spirv", "OpHitObjectGetLSSRadiiNV")] Array<float, 2> __sweptRadii();
    [constref] [ForceInline]
    float2x4 GetLssPositionsAndRadii() { return __sweptSpheres(__sweptPositions(), __sweptRadii()); }
}

[__effects] [__stages("raygeneration")] [__on("spirv", "OpReorderThreadWithHintEXT")]
[__on("hlsl", "dx::MaybeReorderThread")] [__on("glsl", "+GL_NV_shader_invocation_reorder reorderThreadNV")]
void ReorderThread(uint hint, uint hintBits);

[ForceInline]
void MaybeReorderThread(uint hint, uint hintBits) { ReorderThread(hint, hintBits); }

[__effects] [__stages("raygeneration")] [__on("spirv", "OpReorderThreadWithHitObjectEXT")]
[__on("hlsl", "dx::MaybeReorderThread")] [__on("glsl", "+GL_NV_shader_invocation_reorder reorderThreadNV")]
void ReorderThread(__constref HitObject hit);

[ForceInline]
void MaybeReorderThread(__constref HitObject hit) { ReorderThread(hit); }

[__effects] [__stages("raygeneration")] [__on("spirv", "OpReorderThreadWithHitObjectEXT")]
[__on("hlsl", "dx::MaybeReorderThread")] [__on("glsl", "+GL_NV_shader_invocation_reorder reorderThreadNV")]
void ReorderThread(__constref HitObject hit, uint hint, uint hintBits);

[ForceInline]
void MaybeReorderThread(__constref HitObject hit, uint hint, uint hintBits) { ReorderThread(hit, hint, hintBits); }
