import bevy;

struct Ring {
    [Color] float4 color;
    /// As a part of the radius.
    float width = 0.4;
}
[Material2d] ParameterBlock<Ring> material;

[shader("fragment")]
float4 fragment(VertexOutput input) : SV_Target {
    let radius = 2 * length(input.uv - 0.5);
    let edge = fwidth(radius);
    let cover = saturate((1 - radius) / edge) * saturate((radius - 1 + material.width) / edge);
    return material.color * float4(1, 1, 1, cover);
}
