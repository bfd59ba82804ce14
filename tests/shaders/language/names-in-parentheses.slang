//@ expect results: i32 5
// Macros put parentheses around whatever they are given.
RWStructuredBuffer<int> results;
static const int (three) = 3;
int sum(int (a), int (b)) { return a + b; }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 : SV_GroupID)
{
    results[0] = sum(2, three);
}
