// A vector is loaded and stored through pointers to device memory.
//@ targets spirv glsl metal cpp
uniform int* from;
uniform int* to;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { coopVecLoad<4, int>(from + 4, 16).store(to, 0); }
