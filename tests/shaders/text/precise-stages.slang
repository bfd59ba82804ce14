// Each stage has its own way to hide a `precise` result from a WGSL compiler, beside the inputs that it takes anyway.
//@ targets wgsl
float4x4 scaled(float4x4 m, half h) { precise float4x4 result = mul(m, m) * float(h * h); return result; }

[shader("vertex")]
float4 place(float4 p, uint index : SV_VertexID) : SV_Position { return scaled(float4x4(p, p, p, p), half(index))[1]; }

[shader("fragment")]
float4 shade(float4 p : SV_Position) : SV_Target { return scaled(float4x4(p, p, p, p), 2)[0]; }
