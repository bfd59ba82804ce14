//@ targets spirv glsl
//@ capability spvShaderInvocationReorderNV
//@ contains spirv: OpHitObjectRecordMissNV
//@ lacks spirv: EXT
[shader("raygeneration")]
void main()
{
    RayDesc ray = { float3(0), 0, float3(1), 9 };
    ReorderThread(HitObject.MakeMiss(0, ray));
}
