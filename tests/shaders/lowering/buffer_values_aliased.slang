// A value from a buffer is a copy where the buffer changes while it is in use.
//@ input pairs: i32 1 2 3 4
//@ expect results: i32 3 7 20 1
struct Pair
{
    int values[2];
}

RWStructuredBuffer<Pair> pairs;
RWStructuredBuffer<int> results;

int sumWhileClearing(Pair pair, uint index)
{
    pairs[index].values[0] = 10;
    pairs[index].values[1] = 10;
    return pair.values[0] + pair.values[1];
}

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    results[0] = sumWhileClearing(pairs[id], id);
    let before = pairs[1];
    for (int i = 0; i < 2; i++)
    {
        results[1] += before.values[i];
        pairs[1].values[1] = 100;
    }
    results[2] = sumWhileClearing(pairs[0], 1);
    results[3] = 1;
}
