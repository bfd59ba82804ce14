//@ expect results: i32 3 4
RWStructuredBuffer<int> results;

void wrong(int row)
{
    for (int column = 0; column < 4; row++) {} //~ warning 30507
    for (int i = 0; i < 4; i--) {} //~ warning 30511
    return;
    results[0] = 1; //~ warning 41000
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    // An unsigned counter ends the loop when it wraps, and the body may step the counter.
    for (uint i = 2; i < 4; i--) results[0]++;
    int steps = 0;
    for (int i = 0; i < 4; steps++) i++;
    results[1] = steps;
}
