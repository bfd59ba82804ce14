// A derivative that the source stops is stopped, and one that stops where it no longer matters is no error.
//@ input inputs: f32 3
//@ expect results: f32 1 1  1 1  1 1  6 6  2 2  1 1
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

struct Hit : IDifferentiable { float distance; no_diff float weight; }
float opaque(float x) { return 2; }
void opaqueOutput(float x, out float y) { y = x; }

[Differentiable] [ForceInline] float sum(Hit hit) { return hit.distance + hit.weight; }
[Differentiable] float inlinedField(float x) { return sum({ x, 5 * x }); }

struct Plain { float value; }
[Differentiable] float plainStruct(float x) { Plain plain = { 7 * x }; return plain.value + x; }

[Differentiable] float assignedLater(float x)
{
    no_diff float weight = 0;
    weight = x * x;
    return weight + x;
}

[Differentiable] float overwritten(float x)
{
    float y = opaque(x);
    if (y < 0)
        return 0;
    y = x * x;
    return y;
}

[Differentiable] float onlyKeptAside(float x)
{
    Hit hit = { x, 0 };
    float copy;
    opaqueOutput(x, copy);
    hit.weight = opaque(copy);
    return hit.distance * hit.weight;
}

[Differentiable] float squared(no_diff __ref float value) { return value * value; }
[Differentiable] float byReference(float x) { float y = x; return squared(y) + x; }

#define BOTH(f, at) \
    results[at] = fwd_diff(f)(diffPair(inputs[0], 1)).d; \
    bwd_diff(f)(x, 1); \
    results[at + 1] = x.d

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(inputs[0]);
    BOTH(inlinedField, 0);
    BOTH(plainStruct, 2);
    BOTH(assignedLater, 4);
    BOTH(overwritten, 6);
    BOTH(onlyKeptAside, 8);
    BOTH(byReference, 10);
}
