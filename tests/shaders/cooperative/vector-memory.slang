// Offsets count bytes, whatever the elements of the memory are.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ needs VK_NV_cooperative_vector
//@ input bytes: u32 0 0 0 0 1 2 3 4 5 6 7 8
//@ expect results: u32 0 0 0 0 1 2 3 4 5 6 0 0  5 6 3
ByteAddressBuffer bytes;
RWByteAddressBuffer results;
groupshared uint4 quads[3];
groupshared uint words[8];

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let six = coopVecLoad<6, uint>(bytes, 16);
    six.storeAny(quads, 16);
    six.store(words);
    GroupMemoryBarrierWithGroupSync();
    CoopVec<uint, 6>.loadAny(quads, 16).store(results, 16);
    coopVecLoadGroupshared<2>(words, 16).store(results, 48);
    results.Store(56, quads[1].z);
}
