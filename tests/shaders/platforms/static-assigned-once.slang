// DXC loses the initialiser of a static struct that is assigned whole in one place.
//@ input data: u32 5
//@ expect data: u32 1 6
struct Count { uint value; }
static Count count = { 1 };
RWStructuredBuffer<uint> data;

[noinline] void add(uint more) { count = Count(count.value + more); }

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    uint more = data[0];
    data[0] = count.value;
    add(more);
    data[1] = count.value;
}
