// Direct3D compares no volumes.
//@ targets hlsl spirv
Texture3D<float> volume;
SamplerComparisonState nearer;

[shader("fragment")]
float4 paint(float3 at) { return volume.CalculateLevelOfDetail(nearer, at); } //~ error 55205 hlsl
