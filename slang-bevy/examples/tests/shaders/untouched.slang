// Green if each kind of field has the default that the guide gives it.
import bevy;

[Flags] enum Bits { First, Second }
struct Maps { Texture2D albedo; SamplerState smooth; }

struct Untouched {
    Bits bits = Bits.Second;
    bool3 switches = bool3(false, true, false);
    float grid[2][3] = { { 1, 2, 3 }, { 4, 5, 6 } };
    [Color] float3 ramp[40];
    float4x4 bones[3];
    Maps maps;
    Sampler1D line;
    Sampler2DArray layers;
    Sampler3D volume;
    SamplerCube sky;
    TextureCubeArray probes;
    StructuredBuffer<float4x4> places;
}
[Material] ParameterBlock<Untouched> material;

[shader("fragment")]
float4 fragment(float2 uv : TEXCOORD0) : SV_Target {
    let hasData = material.bits == Bits.Second && material.switches.y && material.grid[1][2] == 6
        && material.bones[2][3][3] == 1 && material.places[0][3][3] == 0;
    let maps = material.maps;
    let white = maps.albedo.Sample(maps.smooth, uv) * material.line.Sample(uv.x) * material.layers.Sample(float3(uv, 0))
        * material.volume.Sample(uv.xyx) * material.sky.Sample(uv.xyx) * material.probes.Sample(maps.smooth, float4(uv, 1, 0));
    return float4(!hasData, half(white.g * material.ramp[39].g), 0, 1);
}
