// Unrolling and a specialization constant each leave a divisor of zero, under a test that only the run can decide.
//@ input given: i32 1 12
//@ expect shares: i32 0 12 6 0 0
[vk::constant_id(0)] const int NONE = 0;
StructuredBuffer<int> given;
RWStructuredBuffer<int> shares;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    [ForceUnroll] for (int parts = 0; parts < 3; parts++)
        if (parts >= given[0])
            shares[parts] = (given[1].xx / int2(1, parts)).y;
    if (given[0] == 0)
    {
        shares[3] = given[1] % NONE;
        shares[4] = 12 / NONE;
    }
}
