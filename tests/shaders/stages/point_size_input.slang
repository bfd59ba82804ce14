// A fragment shader may take the struct that the vertex shader returns, point size and all, if it does not read that.
//@ lacks spirv: Location 1
struct Sprite
{
    float4 position : SV_Position;
    float size : SV_PointSize; //~ error 55205 wgsl
    float4 color;
}

[shader("vertex")]
Sprite place() { return { float4(0, 0, 0, 1), 4, float4(1) }; }

[shader("fragment")]
float4 shade(Sprite sprite) : SV_Target { return sprite.color; }
