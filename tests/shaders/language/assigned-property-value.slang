// An assignment to a property has the value that the getter then gives, and only calls it if that is used.
//@ expect results: i32 10 1
RWStructuredBuffer<int> results;
static int reads = 0;

struct Gauge
{
    int stored;
    property int level { get { reads++; return stored; } set { stored = min(newValue, 10); } }
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Gauge gauge = { 0 };
    gauge.level = 3;
    results[0] = gauge.level = 25;
    results[1] = reads;
}
