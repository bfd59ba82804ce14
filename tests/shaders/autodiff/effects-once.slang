// Whatever route an effect takes, it happens once, and the backward pass sees what the forward one saw.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input inputs: f32 2 1
//@ expect results: f32 10 1  3 2  4 5  35 9  6 7  1 0  5 1
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;
static int ticks = 0;
static float gain = 4;

struct Generator { int state; [mutating] float next() { state += 3; return state; } }
static Generator generator = { 7 };

[Differentiable] float throughThis(float x) { return x * no_diff generator.next(); }

interface IStep { [Differentiable] float apply(float x); }
struct Plain : IStep { [Differentiable] float apply(float x) { return x; } }
struct Counted : IStep { [Differentiable] float apply(float x) { ticks++; return x * (ticks + 1) / ticks; } }
IStep choose(float kind) { if (kind > 0) return Counted(); return Plain(); }
[Differentiable] float step(IStep layer, float x) { return layer.apply(x); }
[Differentiable] float dispatched(float x) { let layer = choose(inputs[1]); return step(layer, step(layer, x)); }

[Differentiable] [PreferRecompute] float amplify(float x) { return x * gain; }
[Differentiable] float readThenWrite(float x) { let y = amplify(x); gain = 5; return y; }

[Differentiable] float scaleAndBump(__ref int factor, float x) { factor += 2; return x * factor; }
[Differentiable] float throughReference(float x)
{
    int factor = 3;
    let y = scaleAndBump(factor, scaleAndBump(factor, x));
    results[7] = factor + 2;
    return y;
}

[BackwardDerivative(weighBackward)] float weigh(__ref int weight, float x) { return x * weight; }
void weighBackward(__ref int weight, inout DifferentialPair<float> x, float d) { x = diffPair(x.p, d * weight); }
[Differentiable] float customReference(float x)
{
    int weight = 6;
    let y = weigh(weight, x);
    results[9] = ++weight;
    return y;
}

// Only the custom derivative runs, also behind an interface; within another function, the primal runs once too.
interface IStore { [Differentiable] void put(float x); }
struct Null : IStore { [Differentiable] void put(float x) {} }
struct Store : IStore
{
    [Differentiable] [BackwardDerivative(putBackward)] void put(float x) { results[11] += 1; }
    void putBackward(inout DifferentialPair<float> x) { x = diffPair(x.p, 1); }
}
IStore store(float kind) { if (kind > 0) return Store(); return Null(); }

[BackwardDerivative(saveBackward)] void save(float x) { results[13] += 1; }
void saveBackward(inout DifferentialPair<float> x) { x = diffPair(x.p, 5); }
[Differentiable] void saves(float x) { save(x); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(inputs[0]);
    bwd_diff(throughThis)(x, 1);
    results[0] = x.d;
    results[1] = generator.state - 9;
    bwd_diff(dispatched)(x, 1);
    results[2] = x.d;
    results[3] = ticks;
    bwd_diff(readThenWrite)(x, 1);
    results[4] = x.d;
    results[5] = gain;
    bwd_diff(throughReference)(x, 1);
    results[6] = x.d;
    bwd_diff(customReference)(x, 1);
    results[8] = x.d;
    let chosen = store(inputs[1]);
    bwd_diff(chosen.put)(x);
    results[10] = x.d;
    bwd_diff(saves)(x);
    results[12] = x.d;
}
