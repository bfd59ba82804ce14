// What would take one value or one parameter for each element is refused at once.
//@ targets glsl metal
Sampler2D first[1 << 24]; //~ error 55205 metal
Sampler2D second[1 << 24];
RWStructuredBuffer<float4> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    results[0] = (id.x > 0 ? first : second)[id.y].SampleLevel(0, 0); //~ error 56003 glsl
}
