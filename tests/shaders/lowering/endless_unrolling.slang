StructuredBuffer<int> counts;
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    [ForceUnroll] for (int i = 0; i < counts[0]; i++) //~ error 40020
        results[i] = i;
}
