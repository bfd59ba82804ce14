//@ targets spirv glsl hlsl
struct Layers { uint id; float3 color; }
struct Output { Layers layers : LAYERS; }
[shader("fragment")] Output main() { return { { 1, float3(1, 2, 3) } }; }
