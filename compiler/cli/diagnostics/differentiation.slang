//# VECTOR_CONDITION
[Differentiable] float2 rectify(float2 x) { return x > 0 ? x : 0; }

//# UNMAPPED_FIELD
struct Gradient : IDifferentiable { float x; }
struct Point : IDifferentiable { typealias Differential = Gradient; float x; float y; }

//# NOT_DIFFERENTIABLE
[ForwardDifferentiable] float square(float x) { return x * x; }
void train(inout DifferentialPair<float> x) { bwd_diff(square)(x, 1); }

//# TWO_KINDS_OF_DIFFERENTIAL
struct Weight : IDifferentiable, IDifferentiablePtrType { typealias Differential = Weight; float value; }

//# UNBOUNDED_LOOP
RWStructuredBuffer<float> results;
[Differentiable]
float shrink(float x)
{
    while (x > 1) x *= 0.5;
    return x;
}
[shader("compute")] [numthreads(1, 1, 1)]
void main() { var x = diffPair(results[0]); bwd_diff(shrink)(x, 1); results[1] = x.d; }

//# SECOND_DERIVATIVE
[ForwardDerivative(slope)] float same(float x) { return x; }
DifferentialPair<float> slope(DifferentialPair<float> x) { return x; }
[ForwardDerivativeOf(same)] DifferentialPair<float> again(DifferentialPair<float> x) { return x; }

//# DERIVATIVE_MISMATCH
[ForwardDerivative(slope)] float square(float x) { return x * x; }
float slope(float x) { return 2 * x; }

//# DERIVATIVE_OF_REQUIREMENT
interface ICurve
{
    static float at(float x);
    [ForwardDerivativeOf(at)] static DifferentialPair<float> slope(DifferentialPair<float> x);
}

//# SUBSTITUTE_NOT_DIFFERENTIABLE
[Differentiable] float fast(float x) { return x; }
[PrimalSubstituteOf(fast)] float exact(float x) { return x; }

//# MISPLACED_NO_DIFF
[Differentiable] float scale(float x, float by) { return x * (no_diff by); }

//# NO_DIFF_OUTSIDE
float wave(float x) { return no_diff sin(x); }

//# DIFFERENTIABLE_REFERENCE
[Differentiable] float square(__constref float x) { return x * x; }

//# WITNESS_NOT_DIFFERENTIABLE
interface ICurve { [Differentiable] float at(float x); }
struct Line : ICurve { float at(float x) { return x; } }

//# DERIVATIVE_LOST_IN_CALL
RWStructuredBuffer<float> results;
float square(float x) { return x * x; }
[Differentiable] float loss(float x) { return square(x - 1); }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[1] = fwd_diff(loss)(diffPair(results[0], 1)).d; }

//# DERIVATIVE_LOST_IN_STORE
RWStructuredBuffer<float> results;
[Differentiable] float loss(float x) { results[2] = x; return results[2]; }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[1] = fwd_diff(loss)(diffPair(results[0], 1)).d; }
