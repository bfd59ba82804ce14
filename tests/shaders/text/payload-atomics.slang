// MSL and WGSL have no atomics in payload memory.
//@ contains metal: threadgroup atomic_uint
struct Payload { uint count; }
groupshared Payload survivors;

[shader("amplification")] [numthreads(4, 1, 1)]
void main()
{
    InterlockedAdd(survivors.count, 1);
    DispatchMesh(1, 1, 1, survivors);
}
