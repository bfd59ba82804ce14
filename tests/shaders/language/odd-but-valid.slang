//@ expect results: i32 5 1 1 7 3 42 180 2 4 9 1
namespace tools { import lib.answer; }

RWStructuredBuffer<int> results;

enum Side { Left, Right }

struct Angle
{
    int degrees;
    __init(int value) { degrees = value; }
    property int doubled { get { return degrees; } set { newValue *= 2; degrees = newValue; } }
    [mutating] void operator=(Angle other) { degrees = -1; } //~ warning 20008
}

// Before the language of 2026, this promises nothing.
dyn interface IShape { associatedtype Vertex; }
interface ISolid {}
struct Cube : ISolid {}

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    int twice;
    (twice = 2) = 5;
    results[0] = twice;

    let nothing = none;
    Optional<int> absent = nothing;
    results[1] = absent == nothing ? 1 : 0;

    vector<Side, 2> sides = {};
    sides.y = Side.Right;
    results[2] = int(sides.y);

    switch (id.x + 2)
    {
    case 2.0: results[3] = 7; break; //~ warning 30081
    }
    int sized[3.0] = {};
    results[4] = sized.getCount();
    results[5] = answer;

    Angle turns[2] = { 90, 180 };
    results[6] = turns[1].degrees;
    results[7] = int(asfloat<2>(uint2(0, 0x40000000)).y);
    turns[0].doubled = 2;
    turns[1] = turns[0];
    results[8] = turns[1].degrees;

    precise twice += 4; //~ warning 98003
    results[9] = twice;
    results[10] = Cube() is ISolid ? 1 : 0;
}
