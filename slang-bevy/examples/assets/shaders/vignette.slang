import bevy;

/// Tints the corners of the picture.
struct Vignette {
    [Color] float3 color = float3(0);
    float strength = 1;
}
[FullscreenMaterial] ParameterBlock<Vignette> vignette;

[shader("fragment")]
float4 fragment(FullscreenVertexOutput input) : SV_Target {
    let tint = vignette.strength * smoothstep(0.3, 0.6, length(input.uv - 0.5));
    return float4(lerp(screen.Sample(input.uv).rgb, vignette.color, tint), 1);
}
