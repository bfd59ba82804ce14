// Waves in a vertex stage are a feature of their own.
[shader("vertex")] float4 vm(uint v : SV_VertexID) : SV_Position { return WaveActiveSum(float(v)); }
