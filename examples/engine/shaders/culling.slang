import camera;
import world;

ParameterBlock<Camera> camera;

struct DrawIndexed
{
    uint indexCount;
    Atomic<uint> instanceCount;
    uint firstIndex;
    int baseVertex;
    uint firstInstance;
}

/// Copies the instances that the camera sees, and counts them in the draw.
[shader("compute")] [numthreads(32, 1, 1)]
void cull(uint id : SV_DispatchThreadID, StructuredBuffer<Instance> all, RWStructuredBuffer<Instance> visible,
    RWStructuredBuffer<DrawIndexed> draw)
{
    if (id < all.getCount() && camera.sees(all[id].center, length(all[id].size)))
        visible[draw[0].instanceCount.add(1)] = all[id];
}
