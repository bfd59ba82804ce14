// An atomic in a function works on its caller's local as it does on shared memory.
//@ expect results: u32 2 1 7
groupshared uint shared;
RWStructuredBuffer<uint> results;

void count(__ref uint counter) { InterlockedAdd(counter, 1); }
void replace(__ref uint counter, uint old, uint value) { InterlockedCompareExchange(counter, old, value, old); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    uint local = 1;
    uint before;
    count(local);
    results[0] = local;
    InterlockedExchange(shared, 0, before);
    count(shared);
    InterlockedMax(shared, 0, results[1]);
    replace(local, 2, 7);
    results[2] = local;
}
