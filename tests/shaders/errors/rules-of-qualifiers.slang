readonly RWTexture2D<float> heights;
globallycoherent RWStructuredBuffer<int> counts;
void image(RWTexture2D<float> any) {}
void viewed(readonly RWTexture2D<float> kept) { image(kept); } //~ error 30048
void buffer(RWStructuredBuffer<int> any) {}
void number(readonly int a) {} //~ error 31201
void shared_by(globallycoherent RWTexture2D<float> a) {} //~ error 31201
void each_of<each T>(inout expand each T all) {} //~ error 31201
void bump(int copy) { InterlockedAdd(copy, 1); } //~ error 41403

[vk::push_constant] static int pushed; //~ error 31201
AppendStructuredBuffer<int> appended : register(t7); //~ error 31222
RaytracingAccelerationStructure scene : register(u7); //~ error 31222
[RemovedSince(10000, "later")] void old() {} //~ error 31102

struct Block { ParameterBlock<int> block; }
struct Blocks { Block all[2]; } //~ error 30028
struct Twice { __init(float a = 1) {} __init(int a = 1) {} }
struct Growing<each T> { Growing<T, int> next; }
[Differentiable] void endless(Growing<int> value) {} //~ error 41001

interface IValue { int get() { return 0; } }
struct Other : IValue { override int get(int x) { return x; } } //~ error 30854

void uses(int count, float amount)
{
    viewed(heights);
    image(heights); //~ error 30048
    buffer(counts); //~ error 30048
    Block blocks[2]; //~ error 30028
    Twice twice; //~ error 98101
    count = count << amount; //~ error 39999
    count = spirv_asm { result:$$int = OpCopyObject 99999999999 }; //~ error 30019
}

[vk::location(1)] Texture2D placed; //~ error 31002
float3 nothing() { return float3(); } //~ error 39999
struct Fixed { const int a; __init() { a = 1; } } //~ error 30011
void chosen(float1 x) { switch (x) { case 0: break; } } //~ error 30019
inout float2 both; //~ error 31201
