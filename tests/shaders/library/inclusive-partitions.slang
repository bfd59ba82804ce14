// HLSL has only the exclusive forms.
//@ targets spirv glsl hlsl
//@ contains hlsl: WaveMultiPrefixSum
RWStructuredBuffer<uint> totals;

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { totals[id.x] = WaveMultiPrefixInclusiveSum(id.x, WaveMatch(id.x % 2)); }
