//@ targets spirv
struct Light { float power; float4 colors[]; } //~ error 31215
ParameterBlock<Light> light;
[shader("fragment")] float main() : SV_Target { return light.power; }
