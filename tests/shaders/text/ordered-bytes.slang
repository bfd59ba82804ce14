// Direct3D reaches a rasterizer-ordered byte-address buffer only a word at a time.
//@ targets hlsl
//@ lacks hlsl: Store<
RasterizerOrderedByteAddressBuffer bytes;

[shader("fragment")]
void main()
{
    bytes.Store(0, 1);
    bytes.Store<float3>(16, bytes.Load<float3>(4));
    bytes.Store<uint64_t>(32, bytes.Load<uint64_t>(40));
}
