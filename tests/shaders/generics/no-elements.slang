//@ targets spirv wgsl glsl hlsl metal cpp
//@ expect results: f32 1 7
struct Series<let N : int>
{
    float2 terms[N];
    float first;
    [mutating] void fill(float x) { for (int i = 0; i < N; i++) raise(terms[i].y, x); }
    float sum()
    {
        float total = first;
        for (int i = 0; i < N; i++)
            total += terms[i].y;
        return total;
    }
}
RWStructuredBuffer<float> results;

void raise(inout float value, float by) { value += by; }

float sumOfThrees<let N : int>()
{
    Series<N> series = {};
    series.first = 1;
    series.fill(3);
    return series.sum();
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = sumOfThrees<0>();
    results[1] = sumOfThrees<2>();
}
