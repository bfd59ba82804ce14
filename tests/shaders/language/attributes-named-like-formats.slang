// A user's attribute changes neither a texture's format nor a function's arithmetic.
//@ lacks spirv: Rgba8
//@ lacks spirv: NoContraction
//@ lacks glsl: metres
[__AttributeUsage(_AttributeTargets.Var)] struct SnormAttribute {}
[__AttributeUsage(_AttributeTargets.Var)] struct FormatAttribute { string unit; }
[__AttributeUsage(_AttributeTargets.Function)] struct PreciseAttribute {}

[Snorm] [Format("metres")] RWTexture2D<float4> heights;

[shader("compute")] [numthreads(1, 1, 1)] [Precise]
void main(uint2 id : SV_DispatchThreadID) { heights[id] = float(id.x) * 3 + 1; }
