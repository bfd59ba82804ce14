// Properties and subscripts are read, changed in part, and passed as outputs.
//@ expect results: i32 12 5
struct Stored
{
    int2 halves;
    property whole : int2 { get { return halves * 2; } set { halves = newValue / 2; } }
    property first : int { ref { return halves.x; } }
    __subscript(int index) -> int { get { return halves[index] + 100; } set { halves[index] = newValue - 100; } }
}
void bump(inout int value) { value += 10; }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    Stored stored = { int2(1, 2) };
    stored.whole.y += 6;
    bump(stored[zero]);
    stored.first++;
    results[0] = stored.halves.x;
    results[1] = stored.halves.y;
}
