RWStructuredBuffer<uint> numbers;

[shader("compute")]
[numthreads(8, 1, 1)]
void square(uint3 id : SV_DispatchThreadID)
{
    numbers[id.x] *= numbers[id.x];
}
