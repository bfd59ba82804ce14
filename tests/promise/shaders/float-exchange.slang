// No capability tells of an exchange of floats.
RWStructuredBuffer<Atomic<float>> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
o[0].store(o[1].exchange(1.0));
}
