RWStructuredBuffer<int> results;
static int own;

enum Side { Left, Right }
struct Angle { int degrees; __init(int value) { degrees = value; } }
struct Turn { int count; Angle angle; }
struct Surface { int id; Texture2D albedo; }
struct Secret { int shown; private int hidden = 1; }
struct Facing<let side : Side> {}
int pick<let side : Side>() { return 0; }
void pairs<each T, each U>(expand each T firsts, expand each U seconds) {}
float plain(float x) { return x; }

void places(float x, bool flag, Side side, int count, int* pointer)
{
    results[x] = 1; //~ error 30011
    results[flag] = 1; //~ error 30011
    +count = 1; //~ error 30011
    flag += true; //~ error 39999
    side += 1; //~ error 39999
    InterlockedAdd(own, 1); //~ error 41403
    var pair = diffPair(x);
    pair.d = 1; //~ error 30011
    pointer = pointer + x; //~ error 39999
}

void lists()
{
    Turn empty = {}; //~ error 30513
    Turn partial = { 1 }; //~ error 30513
    Surface zero = (Surface)0; //~ error 30513
    Secret told = { 1, 2 }; //~ error 30500
    Side side = { 1 }; //~ error 30019
}

void calls(float x)
{
    Facing<0> facing; //~ error 30019
    pick<1>(); //~ error 30019
    pairs(1, 2, 3); //~ error 39999
    floor(x < 1); //~ error 30440
    fwd_diff(plain)(diffPair(x)); //~ error 30310
    results[0] = countof(float3); //~ error 30099
}

void unknown<T, let N : int>(vector<float, N> v)
{
    float last = v.w; //~ error 30027
    int table[N] = { 1, 2 }; //~ error 30500
    T zero = (T)0; //~ error 39999
}

[Differentiable]
float sum(float x) { return no_diff (x + x); } //~ error 38031
