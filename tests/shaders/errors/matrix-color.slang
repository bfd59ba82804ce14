//@ targets glsl hlsl
[shader("fragment")] float2x2 main() : SV_Target { return 1; } //~ error 55205
