// Constants fold as the device would compute them.
//@ expect results: i32 -2 -1 2147483647 1065353216 11 5 3 24 1
static const int table[] = { 2, 3, 5, 7, 11 };
static const float2x2 turn = float2x2(0, 1, -1, 0);

int factorial(int n)
{
    int product = 1;
    for (int i = 2; i <= n; i++)
        product *= i;
    return product;
}

static const int arrangements = factorial(4);
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    results[0] = -7 / 3;
    results[1] = -7 % 3;
    results[2] = int(0xffffffffu >> 1);
    results[3] = asint(1.0);
    results[4] = table[id + 4];
    results[5] = int(length(float2(3, 4)));
    results[6] = int(mul(turn, float2(2, 3)).x);
    results[7] = arrangements;
    results[8] = uint(-1) > 0u;
}
