// WGSL's points are one pixel, so only that size can be asked for.
//@ targets wgsl
struct Point
{
    float4 position : SV_Position;
    float size : SV_PointSize;
}

[shader("vertex")]
Point byField(float4 position)
{
    Point point;
    point.position = position;
    point.size = 1;
    return point;
}

[shader("vertex")]
Point byList(float4 position) { return { position, 1 }; }

[shader("vertex")]
float4 byParameter(float4 position, out float size : SV_PointSize)
{
    size = 1;
    return position;
}
