// A conversion within another keeps its own meaning.
//@ input numbers: f32 -3.5 2.5
//@ expect results: i32 -3 2
StructuredBuffer<float2> numbers;
RWStructuredBuffer<uint2> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = uint2(int2(numbers[0])); }
