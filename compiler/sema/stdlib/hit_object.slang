// The result of a ray, kept so that invocations can be reordered before it is shaded.

[__type("hit_object")]
struct HitObject
{
    [ForceInline] __init() { __recordEmpty(); }

    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::MakeNop")]
    static HitObject MakeNop()
    {
        HitObject hit;
        hit.__recordEmpty();
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "OpHitObjectRecordEmptyNV")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectRecordEmptyNV")]
    void __recordEmpty();
}

extension HitObject
{
    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::TraceRay")]
    static HitObject TraceRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
        uint hitGroupStride, uint missShader, RayDesc ray, inout P payload)
    {
        HitObject hit;
        hit.__trace(scene, flags, mask, hitGroup, hitGroupStride, missShader, ray.Origin, ray.TMin, ray.Direction,
            ray.TMax, payload);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@payload OpHitObjectTraceRayNV")]
    [__on("glsl", "+@payload +GL_NV_shader_invocation_reorder hitObjectTraceRayNV")]
    void __trace<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup, uint hitGroupStride,
        uint missShader, float3 origin, float tMin, float3 direction, float tMax, inout P payload);

    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::MakeMiss(0u, $0, $1)")]
    static HitObject MakeMiss(uint missShader, RayDesc ray)
    {
        HitObject hit;
        hit.__recordMiss(missShader, ray.Origin, ray.TMin, ray.Direction, ray.TMax);
        return hit;
    }

    // Only Direct3D keeps the flags of a miss.
    [ForceInline] [__effects] [__on("hlsl", "dx::HitObject::MakeMiss($0, $1, $2)")]
    static HitObject MakeMiss(uint flags, uint missShader, RayDesc ray) { return MakeMiss(missShader, ray); }

    [mutating] [__effects] [__on("spirv", "OpHitObjectRecordMissNV")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectRecordMissNV")]
    void __recordMiss(uint missShader, float3 origin, float tMin, float3 direction, float tMax);

    [ForceInline]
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
    static HitObject TraceMotionRay<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
        uint hitGroupStride, uint missShader, RayDesc ray, float time, inout P payload)
    {
        HitObject hit;
        hit.__traceMotion(scene, flags, mask, hitGroup, hitGroupStride, missShader, ray.Origin, ray.TMin,
            ray.Direction, ray.TMax, time, payload);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "+@payload OpHitObjectTraceRayMotionNV")]
    [__on("glsl", "+@payload +GL_NV_shader_invocation_reorder +GL_NV_ray_tracing_motion_blur hitObjectTraceRayMotionNV")]
    void __traceMotion<P>(RaytracingAccelerationStructure scene, uint flags, uint mask, uint hitGroup,
        uint hitGroupStride, uint missShader, float3 origin, float tMin, float3 direction, float tMax, float time,
        inout P payload);

    [ForceInline]
    static HitObject MakeMotionMiss(uint missShader, RayDesc ray, float time)
    {
        HitObject hit;
        hit.__recordMissMotion(missShader, ray.Origin, ray.TMin, ray.Direction, ray.TMax, time);
        return hit;
    }

    [mutating] [__effects] [__on("spirv", "OpHitObjectRecordMissMotionNV")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder +GL_NV_ray_tracing_motion_blur hitObjectRecordMissMotionNV")]
    void __recordMissMotion(uint missShader, float3 origin, float tMin, float3 direction, float tMax, float time);

    [ForceInline]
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
    [__effects] [__on("spirv", "+@payload OpHitObjectExecuteShaderNV")] [__on("hlsl", "dx::HitObject::Invoke")]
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

    [constref] [__effects] [__on("spirv", "+@hitObjectAttribute OpHitObjectGetAttributesNV")]
    [__on("hlsl", ".GetAttributes")]
    [__on("glsl", "+@hitObjectAttribute +GL_NV_shader_invocation_reorder hitObjectGetAttributesNV")]
    void __attributes<A>(out A attributes);

    [constref] [ForceInline]
    RayDesc GetRayDesc()
    {
        return RayDesc(GetWorldRayOrigin(), GetRayTMin(), GetWorldRayDirection(), GetRayTCurrent());
    }

    [constref] [__effects] [__on("spirv", "OpHitObjectIsHitNV")] [__on("hlsl", ".IsHit")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectIsHitNV")]
    bool IsHit();

    [constref] [__effects] [__on("spirv", "OpHitObjectIsMissNV")] [__on("hlsl", ".IsMiss")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectIsMissNV")]
    bool IsMiss();

    [constref] [__effects] [__on("spirv", "OpHitObjectIsEmptyNV")] [__on("hlsl", ".IsNop")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectIsEmptyNV")]
    bool IsNop();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetRayTMinNV")] [__on("hlsl", ".GetRayTMin")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetRayTMinNV")]
    float GetRayTMin();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetRayTMaxNV")] [__on("hlsl", ".GetRayTCurrent")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetRayTMaxNV")]
    float GetRayTCurrent();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetWorldRayOriginNV")] [__on("hlsl", ".GetWorldRayOrigin")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetWorldRayOriginNV")]
    float3 GetWorldRayOrigin();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetWorldRayDirectionNV")]
    [__on("hlsl", ".GetWorldRayDirection")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetWorldRayDirectionNV")]
    float3 GetWorldRayDirection();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetObjectRayOriginNV")] [__on("hlsl", ".GetObjectRayOrigin")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetObjectRayOriginNV")]
    float3 GetObjectRayOrigin();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetObjectRayDirectionNV")]
    [__on("hlsl", ".GetObjectRayDirection")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetObjectRayDirectionNV")]
    float3 GetObjectRayDirection();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetInstanceIdNV")] [__on("hlsl", ".GetInstanceIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetInstanceIdNV($0))")]
    uint GetInstanceIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetInstanceCustomIndexNV")] [__on("hlsl", ".GetInstanceID")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetInstanceCustomIndexNV($0))")]
    uint GetInstanceID();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetGeometryIndexNV")] [__on("hlsl", ".GetGeometryIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetGeometryIndexNV($0))")]
    uint GetGeometryIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetPrimitiveIndexNV")] [__on("hlsl", ".GetPrimitiveIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetPrimitiveIndexNV($0))")]
    uint GetPrimitiveIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetHitKindNV")] [__on("hlsl", ".GetHitKind")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetHitKindNV($0))")]
    uint GetHitKind();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetShaderBindingTableRecordIndexNV")]
    [__on("hlsl", ".GetShaderTableIndex")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder uint(hitObjectGetShaderBindingTableRecordIndexNV($0))")]
    uint GetShaderTableIndex();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetShaderRecordBufferHandleNV")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetShaderRecordBufferHandleNV")]
    uint2 GetShaderRecordBufferHandle();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetCurrentTimeNV")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetCurrentTimeNV")]
    float GetCurrentTime();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetObjectToWorldNV")] [__on("hlsl", ".GetObjectToWorld4x3")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetObjectToWorldNV")]
    float4x3 GetObjectToWorld4x3();

    [constref] [__effects] [__on("spirv", "OpHitObjectGetWorldToObjectNV")] [__on("hlsl", ".GetWorldToObject4x3")]
    [__on("glsl", "+GL_NV_shader_invocation_reorder hitObjectGetWorldToObjectNV")]
    float4x3 GetWorldToObject4x3();

    [constref] [ForceInline] float4x3 GetObjectToWorld() { return GetObjectToWorld4x3(); }
    [constref] [ForceInline] float3x4 GetObjectToWorld3x4() { return transpose(GetObjectToWorld4x3()); }
    [constref] [ForceInline] float4x3 GetWorldToObject() { return GetWorldToObject4x3(); }
    [constref] [ForceInline] float3x4 GetWorldToObject3x4() { return transpose(GetWorldToObject4x3()); }
}

[__effects] [__stages("raygeneration")] [__on("spirv", "OpReorderThreadWithHintNV")]
[__on("hlsl", "dx::MaybeReorderThread")] [__on("glsl", "+GL_NV_shader_invocation_reorder reorderThreadNV")]
void ReorderThread(uint hint, uint hintBits);

[ForceInline]
void MaybeReorderThread(uint hint, uint hintBits) { ReorderThread(hint, hintBits); }

[__effects] [__stages("raygeneration")] [__on("spirv", "OpReorderThreadWithHitObjectNV")]
[__on("hlsl", "dx::MaybeReorderThread")] [__on("glsl", "+GL_NV_shader_invocation_reorder reorderThreadNV")]
void ReorderThread(__constref HitObject hit);

[ForceInline]
void MaybeReorderThread(__constref HitObject hit) { ReorderThread(hit); }

[__effects] [__stages("raygeneration")] [__on("spirv", "OpReorderThreadWithHitObjectNV")]
[__on("hlsl", "dx::MaybeReorderThread")] [__on("glsl", "+GL_NV_shader_invocation_reorder reorderThreadNV")]
void ReorderThread(__constref HitObject hit, uint hint, uint hintBits);

[ForceInline]
void MaybeReorderThread(__constref HitObject hit, uint hint, uint hintBits) { ReorderThread(hit, hint, hintBits); }
