// Coherence is a part of the type, and a read of a texture waits for the thread's own writes.
//@ targets metal
//@ contains metal: coherent(device) device uint* flags
//@ contains metal: memory_coherence_device> image
//@ contains metal: fenced(image).read
//@ contains metal: This needs Metal 3.2
//@ lacks metal: coherent(device) device float*
//@ lacks metal: fenced(source)
globallycoherent RWStructuredBuffer<uint> flags;
globallycoherent RWTexture2D<float> image;
Texture2D<float> source;
RWStructuredBuffer<float> plain;

[shader("compute")] [numthreads(1, 1, 1)]
void run(uint2 id : SV_DispatchThreadID)
{
    image[id] = source[id];
    plain[0] = image[id];
    InterlockedAdd(flags[id.x], 1);
}
