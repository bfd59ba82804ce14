//@ expect results: i32 0 3 5 5 5 1
RWStructuredBuffer<int> results;

struct Defaulted { int value = 3; }
struct Constructed { int value; __init() { value = 5; } }
struct Holder { static Constructed shared_; }
struct Narrow { uint low : 3; uint high : 8; }
static Constructed global;

[shader("compute")] [numthreads(1, 1, 1)] void main();
[shader("compute")] [numthreads(1, 1, 1)] void main()
{
    results[0] = Defaulted(0).value;
    results[1] = ((Defaulted)0).value;

    static Constructed local;
    results[2] = global.value;
    results[3] = local.value;
    results[4] = Holder.shared_.value;

    Narrow narrow = {};
    narrow.high = narrow.low = 9;
    results[5] = narrow.high;
}
