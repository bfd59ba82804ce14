// Does what a `StandardMaterial` with a texture does, by way of an attribute and a varying of its own.
import bevy;

struct Plain {
    [Color] float4 color;
    Texture2D picture;
    SamplerState pictureSampler;
}
[Material] ParameterBlock<Plain> material;

struct Varyings {
    VertexOutput bevy;
    float2 place;
}

[shader("vertex")]
Varyings vertex(Vertex vertex, float2 place : PLACE) { return { to_world(vertex), place }; }

[shader("fragment")]
float4 fragment(Varyings input) : SV_Target {
    var surface = pbr_input_from_vertex_output(input.bevy);
    surface.material.base_color *= material.color * material.picture.Sample(material.pictureSampler, input.place);
    return apply_pbr_lighting(surface);
}
