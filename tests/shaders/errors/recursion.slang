RWStructuredBuffer<int> results;
int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; } //~ error 55201
[shader("compute")] void main() { results[0] = depth(results[1]); }
