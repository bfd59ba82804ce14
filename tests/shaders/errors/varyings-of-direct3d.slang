// Direct3D has one type for a position, and one input for each index of a semantic.
//@ targets hlsl
struct Corner
{
    float2x2 shear : TEXCOORD0;
    float2 uv : texcoord1; //~ error 55205
}

[shader("vertex")]
float3 main(Corner corner) : SV_Position { return float3(mul(corner.shear, corner.uv), 0); } //~ error 55205
