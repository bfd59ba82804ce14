// Derivatives pass through generics and interface-typed values.
//@ expect results: f32 12 12 54 54
interface ICurve : IDifferentiable { [Differentiable] float at(float t); }
struct Line : ICurve { float slope; [Differentiable] float at(float t) { return slope * t; } }
struct Bowl : ICurve { float2 shape; [Differentiable] float at(float t) { return shape.x * t * t + shape.y; } }
[Differentiable] T twice<T : IFloat>(T x) { return x + x; }
[Differentiable] float f(uint which, float x)
{
    ICurve curve = Line(x);
    if (which == 1)
        curve = Bowl(float2(x, 1));
    return twice(curve.at(x));
}

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    for (uint which = 0; which < 2; which++)
    {
        var x = diffPair(3.0);
        bwd_diff(f)(which + zero, x, 1.0);
        results[2 * which] = x.d;
        results[2 * which + 1] = fwd_diff(f)(which, diffPair(3.0, 1.0)).d;
    }
}
