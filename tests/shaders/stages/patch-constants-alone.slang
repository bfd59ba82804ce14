//@ targets spirv glsl
struct Constants
{
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float3 centre : CENTRE; //~ warning 98300
}

[shader("domain")] [domain("tri")]
float4 main(Constants constants) : SV_Position { return float4(constants.centre, 1); }
