// Metal adds to a `half` by replacing the word that holds it.
//@ targets metal
//@ expect sums: u16 17408 18432
RWStructuredBuffer<Atomic<half>> sums;

[shader("compute")] [numthreads(4, 1, 1)]
void main()
{
    sums[0].add(1.0h);
    sums[1].add(2.0h);
}
