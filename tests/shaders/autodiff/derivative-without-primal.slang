// A function needs no body if only its custom derivative is called.
//@ expect slopes: f32 6
RWStructuredBuffer<float> slopes;

DifferentialPair<float> slope(DifferentialPair<float> x) { return diffPair(x.p * x.p, 2 * x.p * x.d); }
[ForwardDerivative(slope)] float square(float x);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { slopes[0] = fwd_diff(square)(diffPair(3.0, 1.0)).d; }
