import bevy;

struct Stripes {
    [Color] float4 color;
    float count = 8;
}
[Material] ParameterBlock<Stripes> material;

[shader("fragment")]
float4 fragment(VertexOutput input) : SV_Target {
    var surface = pbr_input_from_vertex_output(input);
    if (frac(input.uv.x * material.count) < 0.5)
        surface.material.base_color = material.color;
    return apply_pbr_lighting(surface);
}
