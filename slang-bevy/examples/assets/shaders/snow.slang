import bevy;

/// Lies on what faces up.
struct Snow {
    [Color] float3 color;
    /// From 0 for none to 1.
    float depth;
    float bumpiness;
}
[MaterialExtension] ParameterBlock<Snow> snow;

[shader("fragment")]
float4 fragment(VertexOutput input) : SV_Target {
    var surface = pbr_input_from_standard_material(input);
    let cover = snow.depth * smoothstep(0.3, 0.6, surface.N.y);
    let bump = cover * snow.bumpiness * sin(8 * input.world_position.xz);
    surface.material.base_color.rgb = lerp(surface.material.base_color.rgb, snow.color, cover);
    surface.material.perceptual_roughness = lerp(surface.material.perceptual_roughness, 1, cover);
    surface.N = normalize(surface.N + float3(bump.x, 0, bump.y));
    return apply_pbr_lighting(surface);
}
