//@ targets spirv
//@ contains spirv: SPV_EXT_shader_invocation_reorder
//@ lacks spirv: NV
RWStructuredBuffer<uint> results;

[shader("raygeneration")]
void main()
{
    RayDesc ray = { float3(0), 0, float3(1), 9 };
    HitObject hit = HitObject.MakeMiss(RAY_FLAG_FORCE_OPAQUE, 0, ray);
    hit.SetShaderTableIndex(2);
    ReorderThread(hit);
    results[0] = hit.GetRayFlags();
}
