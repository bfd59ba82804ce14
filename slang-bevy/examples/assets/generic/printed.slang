import bevy;
import patterns;

/// An unlit pattern.
struct Printed {
    [Color] float4 ink = float4(0, 0, 1, 1);
    /// It is white where there is no image.
    Sampler2D paper;
    float repeats = 2;
}
[Material] ParameterBlock<Printed> material;

/// Swaps the ink and the paper.
[SpecializationConstant] const bool negative = false;

[shader("fragment")]
float4 fragment<P : IPattern>(float2 uv : TEXCOORD0) : SV_Target {
    let paper = material.paper.Sample(uv);
    return P.isInked(uv * material.repeats) != negative ? material.ink : paper;
}
