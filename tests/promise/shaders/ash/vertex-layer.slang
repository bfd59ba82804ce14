// A vertex stage chooses the layer.
struct Out { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; };
[shader("vertex")] Out place(uint v : SV_VulkanVertexID) { return { float4(0), v }; }
