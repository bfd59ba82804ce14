// slangc keeps calling the first type's method.
//@ input seeds: i32 3
//@ expect results: i32 31
interface IStep { int apply(int by); }
struct Up : IStep { int from; int apply(int by) { return from + by; } }
struct Down : IStep { int from; int apply(int by) { return from - by; } }
StructuredBuffer<int> seeds;
RWStructuredBuffer<int> results;

IStep stepFor(int seed)
{
    if (seed % 2 == 0)
        return Up(seed + 1);
    return Down(seed + 4);
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    IStep step = stepFor(seeds[0]);
    for (int i = 0; i < 2; i++)
        step = stepFor(2 * step.apply(2) + i);
    results[0] = step.apply(0);
}
