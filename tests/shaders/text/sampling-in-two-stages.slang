// One function samples for a vertex shader, which has no derivatives, and for a fragment shader, which has.
//@ targets spirv wgsl
//@ contains wgsl: textureSampleLevel(
//@ contains wgsl: textureSample(
Texture2D heights;
SamplerState bilinear;

[noinline] float4 fetch(float2 uv) { return heights.Sample(bilinear, uv); }
[noinline] float4 twice(float2 uv) { return fetch(uv) + fetch(uv * 2); }

[shader("vertex")]
float4 place(float2 uv) : SV_Position { return twice(uv); }

[shader("fragment")]
float4 shade(float2 uv) : SV_Target { return twice(uv) + ddx(uv.x); }
