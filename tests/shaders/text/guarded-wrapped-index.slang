// Unrolling leaves an index that has wrapped around, under a test that skips it.
//@ input given: u32 2 10 20
//@ expect total: u32 14
StructuredBuffer<uint> given;
RWStructuredBuffer<uint> total;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    [ForceUnroll] for (uint step = 0; step < 4; step++)
        if (step - 2 < given[0])
            total[0] += given[step - 2] + 1;
}
