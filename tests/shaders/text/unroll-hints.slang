// DXC fails on an `[unroll]` that it cannot obey, so only loops of a constant count keep theirs.
//@ input count: i32 5
//@ expect result: i32 10 5 15 3
//@ contains hlsl: [unroll] for (int step
//@ contains hlsl: [unroll] for (int outer
//@ lacks hlsl: [unroll] for (int inner
StructuredBuffer<int> count;
RWStructuredBuffer<int> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    [unroll(2)] for (int i = 0; i < count[0]; i++)
        result[0] += i;
    [unroll] for (int i = count[0]; i < 10; i++)
        result[1]++;
    [unroll] for (int step = 8; step > 0; step >>= 1)
        result[2] += step;
    [unroll] for (int outer = 0; outer < 3; outer++)
        [unroll] for (int inner = 0; inner < outer; inner++)
            result[3]++;
}
