// Does what a `ColorMaterial` does, somewhere else.
import bevy;

struct Shifted {
    [Color] float4 color;
    Sampler2D picture;
    float2 offset;
}
[Material2d] ParameterBlock<Shifted> material;

struct Varyings {
    float4 position : SV_Position;
    float2 place : PLACE;
}

[shader("vertex")]
Varyings vertex(Vertex vertex) {
    let world = mul(get_world_from_local(vertex.instance_index), float4(vertex.position, 1));
    return { mul(view.clip_from_world, world + float4(material.offset, 0, 0)), vertex.uv };
}

[shader("fragment")]
float4 fragment(float2 place : PLACE) : SV_Target {
    return material.color * material.picture.Sample(place) * (globals.time >= 0 ? 1 : 0);
}
