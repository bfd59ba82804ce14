//@ targets glsl
RWStructuredBuffer<int> numbers;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { abort("%d", numbers[0] > 0); } //~ error 55205
