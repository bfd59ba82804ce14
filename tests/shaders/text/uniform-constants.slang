// With slangc's layout a specialization constant is a uniform in HLSL, unless it sizes an array.
//@ targets hlsl
//@ layout native
//@ input $globals: i32 5 f32 1.5
//@ expect results: f32 11 3 6 2
[SpecializationConstant] const int count = 1;
[SpecializationConstant] const float gain = 1;
[SpecializationConstant] const int length = 2;
static const int derived = 2 * count + 1;
static int start = count;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float kept[length];
    for (int i = 0; i < length; i++)
        kept[i] = i + 1;
    results[0] = derived;
    results[1] = 2 * gain;
    results[2] = ++start;
    results[3] = kept[length - 1];
}
