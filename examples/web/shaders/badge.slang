// A disc on a square whose corners have colours.

struct Corner
{
    float2 position;
    [rust::format("unorm8x4")] float4 colour;
}

struct Disc { float radius; }

ParameterBlock<Disc> disc;

struct Placed
{
    float4 position : SV_Position;
    float2 fromCentre;
    float4 colour;
}

[shader("vertex")]
Placed place(Corner corner) { return { float4(corner.position, 0, 1), corner.position, corner.colour }; }

[shader("fragment")]
float4 paint(Placed placed) : SV_Target
{
    return length(placed.fromCentre) < disc.radius ? float4(1) : placed.colour;
}
