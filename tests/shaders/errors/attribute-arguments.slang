[vk::binding(0, 0x80000000)] RWStructuredBuffer<int> farSet; //~ error 31102
[vk::binding(-1)] RWStructuredBuffer<int> before; //~ error 31102
[vk::constant_id(-2)] const int negativeId = 1; //~ error 31102
[vk::input_attachment_index(-1)] SubpassInput<float4> attachment; //~ error 31102
[format("r16ff")] RWTexture2D<float> misspelt; //~ error 31101
[rust::count(0)] Texture2D none[]; //~ error 31102
uniform int late;

struct Varyings
{
    [vk::location(-1)] float negative; //~ error 31102
    [vk::location(1 << 20)] float far; //~ error 31102
    [vk::location(late)] float unknown; //~ error 40012
    [vk::location("first")] float named; //~ error 30019
    [vk::location(1)] [vk::index(2)] float thirdSource; //~ error 31102
    [vk::location(2)] [vk::location(3)] float twice; //~ error 31202
    [vk::offset(-4)] float behind; //~ error 31102
}

[numthreads(1e38, 1, 1)] void huge() {} //~ error 31102
[numthreads(0x100000001, 1, 1)] void wraps() {} //~ error 31102
[WaveSize(24)] void uneven() {} //~ error 31102
[maxvertexcount(0)] void silent() {} //~ error 31102
[domain("hexagon")] void hexagons() {} //~ error 31102
[partitioning("halves")] void halves() {} //~ error 31102
[outputtopology("quad")] void quads() {} //~ error 50060
[outputcontrolpoints(33)] void crowded() {} //~ error 31102
[patchconstantfunc("late")] void uncallable() {} //~ error 33070

void bounded()
{
    [MaxIters(-1)] for (int i = 0; i < late; i++) {} //~ error 31102
}
