//@ expect result: f32 2 2 3 0 3 1 2 1
//@ targets spirv wgsl glsl hlsl cpp
int pick<T>(T value) { return 1; }
int pick<T, let N : int>(vector<T, N> value) { return 2; }
int pick<each T>(expand each T values) { return countof(T); }

RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    // In an array, a scalar is one element of a vector.
    float2 flat[] = { 1, 2, 3, 4 };
    result[0] = flat.getCount();
    float2 partial[3] = { 1, 2, 3 };
    result[1] = partial[0].y;
    result[2] = partial[1].x;
    result[3] = partial[1].y;

    float4 widened = { float2(1, 2), 3 };
    result[4] = widened.w;

    result[5] = pick(int2(1, 2));
    result[6] = pick(1, 2);

    // A literal without a suffix is a `float`, whatever it is converted to.
    double tenth = 0.1;
    result[7] = tenth > 0.1lf;
}
