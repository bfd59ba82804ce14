// tests/edits.rs changes this at random, a line at a time. A line that ends in `// N` stores N if it reads the host's
// data rightly. One that starts with `//+` may be added.
enum Mode
{
    Off,
    Slow,
    Fast,
}
struct Inner
{
    float2 offset;
    uint low : 4;
    uint high : 4;
}
struct Params
{
    float gain;
    float bias;
    int count;
    Mode mode;
    float3 tint;
    float2x2 turn;
    Inner inner;
    float last;
}
struct Item
{
    float mass;
    float charge;
}
struct Corner
{
    float2 position;
    float2 shade;
}
struct Passed
{
    float4 clip : SV_Position;
    float red : RED;
    float green : GREEN;
}

[vk::constant_id(0)] const float scale = 1;
[vk::constant_id(1)] const float shift = 1;
ConstantBuffer<Params> params;
RWStructuredBuffer<float> results;
StructuredBuffer<Item> items;
StructuredBuffer<Item> others;
Texture2D picture;
SamplerState nearest;
groupshared float scratch[64];

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    results[0] = params.gain; // 2.5
    results[1] = params.bias; // 3.5
    results[2] = params.count; // 4
    results[3] = params.mode == Mode.Slow ? 5 : 0; // 5
    results[4] = params.tint.y; // 7
    results[5] = params.turn[0][1]; // 11
    results[6] = params.inner.offset.y; // 14
    results[7] = params.inner.low; // 6
    results[8] = params.last; // 15
    results[9] = items[1].mass; // 18
    results[10] = scale; // 24
    results[11] = picture.Load(0).g; // 1
//+ results[12] = params.inner.high; // 9
//+ results[13] = items[1].charge; // 19
//+ results[14] = others[0].charge; // 21
//+ results[15] = shift; // 25
//+ results[16] = picture.SampleLevel(nearest, float2(0.5), 0).g; // 1
//+ results[17] = half(params.gain) * 2.0h; // 5
//+ results[18] = WaveActiveSum(params.bias); // 3.5
//+ scratch[params.count] = 8; results[19] = scratch[4]; // 8
}

[shader("vertex")]
Passed place(Corner corner)
{
    Passed passed;
    passed.clip = float4(corner.position, 0.5, 1);
    passed.red = corner.shade.x;
    passed.green = corner.shade.y;
//+ passed.red *= params.gain / 2.5;
    return passed;
}

[shader("fragment")]
float4 paint(Passed passed) : SV_Target
{
    float4 color = float4(passed.red, passed.green, 0, 1);
//+ color.r *= items[0].mass / 16;
//+ color.r *= picture.Sample(nearest, float2(0.5)).g;
    return color;
}
