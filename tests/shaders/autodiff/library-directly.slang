// The derivative of a library function that takes integers too; and a loop in another's step.
//@ input inputs: f32 2 3
//@ expect results: f32 3 -2  3 2  -1  32
StructuredBuffer<float> inputs;
RWStructuredBuffer<float> results;

[Differentiable] [ForceInline] void square(inout float x) { let y = x; for (int i = 0; i < 1; i++) x *= y; }
[Differentiable] float fourth(float x)
{
    [MaxIters(2)] for (int i = 0; i < 2; i++, square(x)) {}
    return x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var a = diffPair(float3(inputs[0], 0, 0));
    var b = diffPair(float3(inputs[0], inputs[1], 0));
    bwd_diff(cross)(a, b, float3(0, 0, 1));
    results[0] = a.d.x;
    results[1] = a.d.y;
    bwd_diff(dot)(a, b, 1);
    results[2] = a.d.y;
    results[3] = b.d.x;
    results[4] = fwd_diff(abs)(diffPair(-inputs[0], 1)).d;
    var x = diffPair(inputs[0]);
    bwd_diff(fourth)(x, 1);
    results[5] = x.d;
}
