// tests/tests/draw.rs draws with these: green on the left and blue on the right where every varying arrives, else red.
struct Part
{
    int2 numbers;
    float weights[2];
    bool isSet;
}

struct Passed
{
    float4 position : SV_Position;
    Part left;
    Part right;
    float2x2 turn;
    int2x2 counts;
    noperspective float across;
}

[shader("vertex")]
Passed vertexMain(uint id : SV_VulkanVertexID, out uint large, out Part extra)
{
    float2 corner = float2(id % 3 == 1 ? 3 : -1, id % 3 == 2 ? 3 : -1);
    large = 0xfffffff1;
    extra = { int2(-7, 8), { 9, 10 }, true };
    Part left = { int2(1, 2), { 3, 4 }, false };
    Part right = { int2(5, 6), { 7, 8 }, true };
    return { float4(corner, 0, 1), left, right, float2x2(1, 2, 3, 4), int2x2(5, 6, 7, 8), corner.x };
}

bool isNear(float value, float wanted) { return abs(value - wanted) < 0.01; }

[shader("fragment")]
float4 fragmentMain(uint large, Part extra, Passed passed)
{
    Part side = passed.across > 0 ? passed.right : passed.left;
    bool agrees = large == 0xfffffff1 && extra.numbers.x == -7 && isNear(extra.weights[1], 10) && extra.isSet;
    agrees = agrees && isNear(passed.turn[0][1], 2) && passed.counts[1][0] == 7;
    agrees = agrees && isNear(side.weights[1], side.numbers.y + 2);
    return agrees ? float4(0, !side.isSet, side.isSet, 1) : float4(1, 0, 0, 1);
}
