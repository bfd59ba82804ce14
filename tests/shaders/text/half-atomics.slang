// Metal adds to a `half` by replacing the word that holds it.
//@ targets metal
//@ expect sums: u16 17408 18432
//@ expect pairs: u16 18432 17408
RWStructuredBuffer<Atomic<half>> sums;
RWStructuredBuffer<half2> pairs;

[shader("compute")] [numthreads(4, 1, 1)]
void main()
{
    sums[0].add(1.0h);
    sums[1].add(2.0h);
    __atomic_add(pairs[0], half2(2, 1));
}
