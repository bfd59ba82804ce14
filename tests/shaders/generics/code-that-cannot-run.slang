// What a constant rules out may divide by zero, fail an assertion or index out of bounds.
//@ input numbers: f32 5 6
//@ expect results: f32 1 2 0 5
StructuredBuffer<float> numbers;
RWStructuredBuffer<float> results;

int share<let N : int>(int total)
{
    switch (N)
    {
    case 0:
        return 1;
    default:
        static_assert(N != 0, "no one to share with");
        return total / N;
    }
}

float mean<let N : int>(int total, float row[N + 1])
{
    float sum = 2;
    for (int i = 0; i < N; i++)
        sum += total / N + row[N - 1];
    return sum;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    results[0] = share<0>(lane);
    results[1] = mean<0>(lane, { numbers[0] });
    float pair[2] = { numbers[0], numbers[1] };
    pair[lane + 1] += 1;
    [ForceUnroll] for (int i = 0; i < 2; i++)
        results[2 + i] = lane + i > 0 ? pair[i - 1] : 0;
}
