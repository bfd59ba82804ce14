// One function is given pointers to every kind of memory, and to parts of each.
//@ input stored: i32 40 50
//@ expect stored: i32 40 51
//@ expect results: i32 11 21 31 6 3
static int global = 20;
groupshared int shared[2];
RWStructuredBuffer<int> stored;
RWStructuredBuffer<int> results;

[noinline] void increment(inout int value) { value++; }
[noinline] void incrementAgain(inout int value) { increment(value); }

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    int local = 10;
    int2 vector = int2(4, 5);
    int array[2] = { 1, 2 };
    shared[id + 1] = 30;
    incrementAgain(local);
    incrementAgain(global);
    incrementAgain(shared[id + 1]);
    incrementAgain(stored[id + 1]);
    incrementAgain(vector[id + 1]);
    incrementAgain(array[id + 1]);
    results[0] = local;
    results[1] = global;
    results[2] = shared[1];
    results[3] = vector.y;
    results[4] = array[1];
}
