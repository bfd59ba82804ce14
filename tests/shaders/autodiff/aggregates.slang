// Structs, arrays and matrices; `no_diff` and `detach` stop a derivative.
//@ expect results: f32 34 46 2 22
struct Ray : IDifferentiable { float2 direction; no_diff float weight; int bounces; }
[Differentiable] float f(Ray ray, float2x2 turn)
{
    float parts[2];
    let turned = mul(turn, ray.direction);
    for (int i = 0; i < 2; i++)
        parts[i] = turned[i] * ray.weight;
    return parts[0] + parts[1] * detach(parts[1]);
}

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    var ray = diffPair(Ray(float2(1, 2), 1.0 + zero, 0));
    var turn = diffPair(float2x2(1, 2, 3, 4));
    bwd_diff(f)(ray, turn, 1.0);
    results[0] = ray.d.direction.x;
    results[1] = ray.d.direction.y;
    results[2] = turn.d[0][1];
    results[3] = turn.d[1][1];
}
