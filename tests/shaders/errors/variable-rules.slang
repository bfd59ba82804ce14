struct Tail { int count; float items[]; };
struct Material { Texture2D albedo; };

uniform float exposure = 1; //~ error 31224
groupshared int total = 0; //~ error 30623
static Material fallback; //~ error 30076
static float table[]; //~ error 30071
RWTexture2D<float> depth : register(t0); //~ error 31222
StructuredBuffer<int[]> rows; //~ error 30028
struct Nested { Tail first; int last; }; //~ error 30070
struct Fixed { const int id; };
[SpecializationConstant] int quality = 1;

void order(int a = 1, int b) {} //~ error 30704
void widen(inout float value) {}
void resign(inout int value) {}

void uses(Fixed fixed)
{
    Tail tail; //~ error 30071
    fixed.id = 2; //~ error 30011
    quality = 2; //~ error 30011
    uint whole = 0;
    widen(whole); //~ error 30047
    resign(whole);
    InterlockedAdd(whole, 1); //~ error 41403
}
