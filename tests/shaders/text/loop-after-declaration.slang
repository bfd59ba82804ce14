// A loop takes its counter into its header only from the statement just before it, in the same block.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input given: i32 1 2
//@ expect sums: i32 6 5 3 2 3
StructuredBuffer<int> given;
RWStructuredBuffer<int> sums;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int inThen = given[0];
    if (given[1] > 0)
        for (; inThen < 4; inThen++)
            sums[0] += inThen;

    int inElse = given[1];
    if (given[1] < 0)
        sums[1] = -1;
    else
        for (; inElse < 4; inElse++)
            sums[1] += inElse;

    int inCase = given[0];
    switch (given[1])
    {
    case 2:
        for (; inCase < 3; inCase++)
            sums[2] += inCase;
    }

    // The second turn of the outer loop finds the counter where the first left it.
    int outer = 0;
    int inLoop = given[0];
    do
    {
        for (; inLoop < 3; inLoop++)
            sums[3]++;
    } while (++outer < 2);

    int kept = given[0];
    for (; kept < 3; kept++) {}
    sums[4] = kept;
}
