RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float pair[2] = { 1, 2 };
    results[0] = pair[2]; //~ error 30029
}
