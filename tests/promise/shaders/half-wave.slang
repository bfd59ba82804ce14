// A wave operation on `half` is a feature of its own.
RWStructuredBuffer<half> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o[0] = WaveActiveSum(o[id.x]);
}
