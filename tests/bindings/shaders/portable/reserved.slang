// WGSL reserves `filter`, MSL `main`, and HLSL `technique`.
RWStructuredBuffer<int> numbers;

[shader("compute")] [numthreads(1, 1, 1)]
void filter() { numbers[0] += 1; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() { numbers[0] += 10; }

[shader("compute")] [numthreads(1, 1, 1)]
void technique() { numbers[0] += 100; }
