// Only what a name means tells `(a) - b` from a cast.
//@ expect results: f32 5 -2.5 -6 4 -4 1 3
RWStructuredBuffer<float> results;

typedef int Index;
namespace units { typealias Metres = float; }
enum Side { Left, Right, Index }
static const Index doubled = 2 * (Index)-2;

T folded<T : __BuiltinFloatingPointType>(T x) { return (T)-x * x + x; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let v = float2(1.5, 2.5);
    results[0] = (Index)(v * 2).y;
    results[1] = (Index)-v.x * 2.5;
    results[2] = folded(3.0);
    results[3] = -6 / (units.Metres)-v.x;
    results[4] = doubled;
    results[5] = (int)(Side.Index) - 1;
    int *pointer, plain = 3;
    results[6] = plain;
}
