// Interface-typed values whose type is known only at run time.
//@ expect results: i32 16 14 1 4 20 23 0 0
interface IShape { associatedtype Unit : IInteger; int area(); Unit unit(); [mutating] void grow(); static int sides(); }
struct Square : IShape
{
    typealias Unit = int;
    int side;
    int area() { return side * side; }
    int unit() { return 10; }
    [mutating] void grow() { side++; }
    static int sides() { return 4; }
}
struct Wedge : IShape
{
    typealias Unit = uint;
    float2 size;
    bool halved;
    int area() { return int(size.x * size.y) / (halved ? 2 : 1); }
    uint unit() { return 20; }
    [mutating] void grow() { size *= 2; }
    static int sides() { return 3; }
}
IShape pick(uint which) { if (which == 0) return Square(3); return Wedge(float2(2, 5), true); }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    for (uint i = 0; i < 2; i++)
    {
        IShape shape = pick(i + zero);
        shape.grow();
        results[4 * i] = shape.area();
        results[4 * i + 1] = shape.unit().toInt() + shape.sides();
        results[4 * i + 2] = shape is Square ? 1 : 0;
        if (let square = shape as Square)
            results[4 * i + 3] = square.side;
    }
}
