//@ expect result: f32 1 2 3
struct Pair { float first; float second; }
RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Optional<Pair> pair = { 1.0, 2.0 };
    result[0] = pair.hasValue ? 1 : 0;
    result[1] = pair.value.second;
    result[2] = pair.value.first + pair.value.second;
}
