// wgpu wants the bytes before them set too. The stage has no inputs, and no vertex stage.
struct Late { [vk::offset(12)] float shade; }
[vk::push_constant] ConstantBuffer<Late> late;
[shader("fragment")] float4 paint() : SV_Target { return late.shade; }
