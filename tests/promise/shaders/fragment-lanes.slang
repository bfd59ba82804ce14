// WebGPU counts each as an input.
[shader("fragment")] float2 paint() : SV_Target { return float2(WaveGetLaneIndex(), WaveGetLaneCount()); }
