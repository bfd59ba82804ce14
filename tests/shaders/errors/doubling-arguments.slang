//@ targets spirv
void grow<T>(T value) { grow(makeTuple(value, value)); } //~ error 39997

[shader("compute")] [numthreads(1, 1, 1)]
void main() { grow(1); }
