// An entry point's uniforms have the layout of push constants on every target, whether or not it has those.
//@ input $entry: f32 1 2 3 4
//@ expect results: f32 1 3 4
struct Wrapped
{
    float value;
}

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform Wrapped first, uniform float pair[2], uniform float last, uint3 id : SV_DispatchThreadID)
{
    results[0] = first.value;
    results[1] = pair[id.x + 1];
    results[2] = last;
}
