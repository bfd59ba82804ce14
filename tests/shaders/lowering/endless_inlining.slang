// Each level makes four times the code.
//@ targets spirv
#define LEVEL(name, inner) [ForceInline] float name(float x) { return inner(inner(inner(inner(x)))); } //~ error 40020
RWStructuredBuffer<float> results;
LEVEL(a, sin) LEVEL(b, a) LEVEL(c, b) LEVEL(d, c) LEVEL(e, d) LEVEL(f, e) LEVEL(g, f) LEVEL(h, g) LEVEL(i, h) LEVEL(j, i)

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = j(results[1]); }
