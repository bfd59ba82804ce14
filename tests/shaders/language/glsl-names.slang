//@ expect results: f32 31 42 21 31 42 2 0.25 2.356 7 2 -2 1.5 10 1 0
//@ expect counts: i32 3 4 1 5
import glsl;

RWStructuredBuffer<float> results;
RWStructuredBuffer<int> counts;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    // The arguments fill columns, and `*` is the product of linear algebra.
    mat2 m = mat2(1, 2, 3, 4 + id.x);
    vec2 column = m * vec2(1, 10);
    results[0] = column.x;
    results[1] = column.y;
    results[2] = (vec2(1, 10) * m).x;
    mat2 product = m;
    product *= mat2(1, 10, 100, 1000);
    results[3] = product[0].x;
    results[4] = product[0].y;

    results[5] = mod(vec2(-1, 0), 3.0).x;
    results[6] = inversesqrt(16.0);
    results[7] = atan(1.0, -1.0);
    results[8] = mix(vec2(1, 3), vec2(5, 7), lessThan(vec2(1, 0), vec2(0.5))).y;
    results[9] = mix(1.0, 5.0, 0.25);
    results[10] = inverse(m)[0][0];
    results[11] = inverse(m)[1][0];
    results[12] = outerProduct(vec2(1, 2), vec3(3, 4, 5))[2][1];
    results[13] = ivec2(1, 2) != ivec2(1, 3) ? 1 : 0;
    results[14] = ivec2(1, 2) == ivec2(1, 3) ? 1 : 0;

    counts[0] = bitCount(7u);
    counts[1] = findMSB(uvec2(1, 16)).y;
    uint carry;
    uaddCarry(0xffffffffu, 2u, carry);
    counts[2] = carry;
    counts[3] = floatBitsToInt(intBitsToFloat(0x40000005)) & 7;
}
