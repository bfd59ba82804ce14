//@ targets spirv wgsl glsl hlsl metal cpp
//@ input given: f32 0.5 -2.75 3 8
//@ expect seen: f32 0.4812 0.9031 3.1623 171.89  -0.75 -2 -2.75 0.25  0.5 4 4 -3  0.5 1 3 0.33333  -1 0.5 36 -1.75
//@ expect flags: i32 0 1 1 0
StructuredBuffer<float> given;
RWStructuredBuffer<float> seen;
RWStructuredBuffer<int> flags;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    float oneHalf = given[0], negative = given[1], three = given[2], eight = given[3];
    float whole;
    int exponent;
    float results[] = {
        asinh(oneHalf), log10(eight), exp10(oneHalf), degrees(three),
        modf(negative, whole), whole, fmod(negative, three), frac(negative),
        frexp(eight, exponent), exponent, ldexp(oneHalf, 3), copysign(three, negative),
        smoothstep(0, 1, oneHalf), sinpi(oneHalf), median3(three, eight, oneHalf), rcp(three),
        sign(negative), saturate(float2(oneHalf, three)).x, determinant(float2x2(eight, 4, three, 6)),
        lerp(float2x2(negative), float2x2(-0.75), oneHalf)[1][0],
    };
    for (int i = 0; i < 20; i++)
        seen[i] = results[i];
    let infinity = asfloat(asuint(oneHalf) | 0x40800000);
    flags[0] = int(isnan(infinity));
    flags[1] = int(isinf(infinity));
    flags[2] = int(asuint(nextafter(three, eight)) - asuint(three));
    flags[3] = int(isfinite(infinity));
}
