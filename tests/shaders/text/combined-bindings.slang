// WGSL gives a combined texture two bindings, where explicit ones leave room for one.
//@ contains wgsl: @binding(3) var first_sampler
//@ contains wgsl: var<immediate>
[vk::binding(0)] Sampler2D first;
[vk::binding(1)] Sampler2D second;
[vk::push_constant] ConstantBuffer<float4> tint;

[shader("fragment")]
float4 main(float2 place) : SV_Target { return first.Sample(place) * second.Sample(place) * tint; }
