//@ targets spirv
//@ lacks spirv: OpCompositeConstruct
// The elements that a list leaves out of a long array are not written one by one.
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    float values[100000] = { results[1] };
    results[0] = values[id.x];
}
