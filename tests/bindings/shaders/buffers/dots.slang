struct Dot
{
    float3 at;
    float3 color;
}

struct Colored
{
    float4 clip : SV_Position;
    float3 color;
}

RWStructuredBuffer<Dot> dots;

/// The triangle covers the right half of the picture.
[shader("compute")] [numthreads(3, 1, 1)]
void scatter(uint id : SV_GroupIndex)
{
    dots[id] = { float3(id == 1 ? 4 : 0, id == 2 ? 6 : -2, 0), float3(0, 1, 1) };
}

[shader("vertex")]
Colored place(Dot dot)
{
    return { float4(dot.at, 1), dot.color };
}

[shader("fragment")]
float4 paint(Colored colored) : SV_Target
{
    return float4(colored.color, 1);
}
