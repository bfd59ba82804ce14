//@ targets spirv
//@ contains spirv: OpHitObjectGetLSSRadiiNV
//@ contains spirv: BuiltIn ClusterIDNV
RWStructuredBuffer<float4> results;

[shader("closesthit")]
void main(inout float4 payload, BuiltInTriangleIntersectionAttributes attributes)
{
    HitObject hit = HitObject.MakeNop();
    if (hit.IsSphereHit())
        payload = hit.GetSpherePositionAndRadius();
    if (hit.IsLssHit())
        payload = hit.GetLssPositionsAndRadii()[1];
    results[GetClusterID()] = hit.GetClusterID();
}
