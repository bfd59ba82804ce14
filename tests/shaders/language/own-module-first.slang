//@ expect result: i32 2
import lib.measures;

extension int { int size() { return 2; } }

RWStructuredBuffer<int> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { result[0] = result[0].size(); }
