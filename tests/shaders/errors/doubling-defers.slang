// Each way out of a block has a copy of what the block defers.
RWStructuredBuffer<int> results;
#define TWICE(inner) for (;;) { defer { inner } if (id.x > 0) break; if (id.y > 0) break; } //~ error 39997
#define FIVE(inner) TWICE(TWICE(TWICE(TWICE(TWICE(inner)))))

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { FIVE(FIVE(FIVE(results[0] = 1;))) }
