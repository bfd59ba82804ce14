//@ targets spirv glsl
//@ contains spirv: MaximallyReconvergesKHR
//@ contains glsl: [[maximally_reconverges]]
//@ contains glsl: full_quads
[shader("fragment")] [MaximallyReconverges] [QuadDerivatives] [RequireFullQuads]
float4 main(float4 position : SV_Position) : SV_Target { return QuadAny(position.x > 1); }
