#language slang 2026
//@ expect results: i32 2
module included_language;
__include "lib/modern-part";
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = second(); }
