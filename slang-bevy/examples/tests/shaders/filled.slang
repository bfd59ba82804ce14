// Its variants hold different data, so each has a struct of its own.
import bevy;

interface IFill { float4 at(float2 uv); }

struct Flat : IFill {
    [Color] float4 color;
    float4 at(float2 uv) { return color; }
}

struct Gradient : IFill {
    [Color] float4 ends[2];
    float4 at(float2 uv) { return lerp(ends[0], ends[1], uv.x); }
}

struct Filled { FILL fill; }
[Material] ParameterBlock<Filled> material;

[shader("fragment")]
float4 fragment(VertexOutput input) : SV_Target { return material.fill.at(input.uv); }
