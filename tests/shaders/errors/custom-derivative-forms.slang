typealias Pair = DifferentialPair<float>;
float square(float x) { return x * x; }

[ForwardDerivativeOf(square)] float plain(float x) { return 2 * x; } //~ error 31149
[BackwardDerivativeOf(square)] void byValue(Pair x, float gradient) {} //~ error 31149

Pair first(Pair x) { return x; }
[ForwardDerivative(first)] float same(float x) { return x; }
[ForwardDerivativeOf(same)] Pair second(Pair x) { return x; } //~ error 31146

[ForwardDifferentiable] float forwardOnly(float x) { return x; }
void backwards(Pair x) { bwd_diff(forwardOnly)(x, 1); } //~ error 30310
