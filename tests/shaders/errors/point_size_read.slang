//@ targets spirv wgsl glsl metal
[shader("fragment")]
float4 shade(float size : SV_PointSize) : SV_Target { return size; } //~ error 39027
