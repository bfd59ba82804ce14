// An argument buffer may end in an unbounded array of resources.
//@ targets spirv glsl hlsl metal
//@ contains metal: library->images[7]
struct Library
{
    SamplerState state;
    Texture2D images[];
    float4 read(uint index) { return images[NonUniformResourceIndex(index)].Sample(state, float2(0)); }
}

ParameterBlock<Library> library;

float4 eighth(Texture2D images[]) { return images[7].Load(0); }

[shader("fragment")]
float4 main(uint index : INDEX) : SV_Target { return library.read(index) + eighth(library.images); }
