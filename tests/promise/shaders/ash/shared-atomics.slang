// Atomics in shared memory have features of their own.
groupshared Atomic<uint64_t> g; groupshared Atomic<float> gf; RWStructuredBuffer<float> o;
[shader("compute")][numthreads(64,1,1)] void cmain(uint3 id : SV_DispatchThreadID) {
g.add(1); gf.add(1.0); o[0] = gf.load() + g.load();
}
