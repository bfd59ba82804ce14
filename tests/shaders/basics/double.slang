//@ input numbers: f32 1 2.5
//@ expect doubled: f32 2 5
StructuredBuffer<float> numbers;
RWStructuredBuffer<float> doubled;

[shader("compute")] [numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { doubled[id.x] = 2 * numbers[id.x]; }
