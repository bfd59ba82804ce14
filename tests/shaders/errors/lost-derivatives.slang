// Nothing calls these, and they are searched all the same.
RWStructuredBuffer<float> log;
Texture2D<float> heights;
SamplerState smooth;
struct Spring : IDifferentiable { float length; property float twice { get { return 2 * length; } } };
[Differentiable] void double_it(float x, out float y) { y = 2 * x; }
float opaque(float x) { return x; }

[Differentiable] float loses(float x, Spring spring)
{
    log[0] = x; //~ error 41031
    log[1] = detach(x);
    double_it(x, log[2]); //~ error 41031
    log[3] += x; //~ error 41031
    return x + spring.twice; //~ error 41022
}

[Differentiable] float inLibrary(float x)
{
    float y = WaveActiveSum(x); //~ error 41022
    y += heights.SampleLevel(smooth, float2(x), 0); //~ error 41022
    return y + heights.SampleLevel(smooth, float2(0.5), 0);
}

[Differentiable] void onTheNextTurn(float x, out float result)
{
    float late = 0;
    result = 0;
    for (int i = 0; i < 2; i++)
    {
        result += late;
        late = opaque(x); //~ error 41022
    }
}

[BackwardDerivative(weightBackward)] float weight(int at) { return log[at]; }
void weightBackward(int at, float gradient) { log[at + 8] += gradient; }
[Differentiable] float fetched(float x) { return x * opaque(weight(0)); } //~ error 41022
