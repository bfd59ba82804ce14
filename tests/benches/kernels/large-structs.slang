// Methods on structs of 1 KiB in a buffer, which must not be copied out of it.
struct Curve
{
    float4 knots[32];
    float4x4 frames[8];

    float4 at(uint knot) { return mul(frames[knot % 8], knots[knot % 32]); }
    float bend(uint knot) { return dot(at(knot), at(knot + 1)); }
}

StructuredBuffer<Curve> inputs;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(256, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    float total = 0;
    for (uint step = 0; step < 16; step++)
        total += inputs[(id / 32 + step * 257) % 4096].bend(id + step);
    results[id] = total;
}
