// The mark reaches the index of each access, through conversions, variables, structs and calls.
//@ targets spirv glsl hlsl
//@ contains spirv: SampledImageArrayNonUniformIndexing
//@ contains spirv: StorageBufferArrayNonUniformIndexing
//@ contains spirv: StorageImageArrayNonUniformIndexing
//@ contains spirv: UniformTexelBufferArrayNonUniformIndexing
//@ lacks spirv: UniformBufferArrayNonUniformIndexing
//@ contains glsl: pictures[nonuniformEXT(
//@ contains glsl: tables[nonuniformEXT(
//@ contains glsl: canvases[nonuniformEXT(
//@ contains glsl: palettes[nonuniformEXT(
//@ lacks glsl: settings[nonuniformEXT(
//@ contains hlsl: pictures[NonUniformResourceIndex(
//@ contains hlsl: tables[NonUniformResourceIndex(
//@ contains hlsl: canvases[NonUniformResourceIndex(
//@ lacks hlsl: settings[NonUniformResourceIndex(
struct Setting { float gain; }
struct Choice { uint slot; float weight; }

Texture2D pictures[4];
StructuredBuffer<float> tables[4];
RWTexture2D<float4> canvases[4];
Buffer<float4> palettes[4];
ConstantBuffer<Setting> settings[2];
uniform uint turns;
static uint remembered;

float4 summed(Texture2D picture)
{
    float4 sum = 0;
    for (uint level = 0; level < turns; level++)
        sum += picture.Load(int3(0, 0, level));
    return sum;
}

void choose(uint lane, out Choice choice)
{
    choice = { 0, 1 };
    for (uint turn = 0; turn < turns; turn++)
        choice.slot = NonUniformResourceIndex(lane + turn);
}

uint next(uint slot) { if (slot > 2) return 0; return slot + 1; }

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    Choice choice;
    choose(id.x, choice);
    remembered = next(choice.slot);
    float4 color = summed(pictures[int16_t(choice.slot)]) * tables[remembered][0] * settings[turns].gain;
    canvases[next(remembered)][id.xy] = color + NonUniformResourceIndex(palettes[id.y])[0];
}
