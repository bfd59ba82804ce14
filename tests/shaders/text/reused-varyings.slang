// A struct without semantics that is passed at several locations, and an `inout` whose two locations differ.
//@ contains hlsl: Pair pair : LOCATION, Bare single : LOCATION4, out Bare passed : LOCATION
//@ contains hlsl: float2 both : LOCATION6, out float2 both_1 : LOCATION2
//@ contains hlsl: float2 both : LOCATION2)
struct Bare
{
    float3 place;
    float2 size;
}

struct Pair
{
    Bare near;
    Bare far;
}

[shader("vertex")]
float4 vertexMain(Pair pair, Bare single, out Bare passed, inout float2 both) : SV_Position
{
    passed = pair.far;
    both += single.size;
    return float4(pair.near.place, 1);
}

[shader("fragment")]
float4 fragmentMain(Bare passed, float2 both) { return float4(passed.size, both); }
