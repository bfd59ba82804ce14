// The input and the output of an `inout` parameter need different semantics in HLSL.
//@ contains hlsl: color : COLOR, out float4
//@ contains hlsl: glow : LOCATION1, out float4
[shader("fragment")]
void main(inout float4 color : COLOR, inout float4 glow : SV_Target1)
{
    color *= 2;
    glow += color;
}
