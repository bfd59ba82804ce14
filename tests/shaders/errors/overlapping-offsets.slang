cbuffer Constants
{
    float3 first : packoffset(c0.y);
    float second : packoffset(c0.w); //~ error 39040
}

[shader("fragment")]
float4 main() : SV_Target { return float4(first, second); }
