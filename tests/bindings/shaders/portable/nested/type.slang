// Every name here is a keyword in Rust, or clashes with another once its case is changed.

/// A comment with */ and "quotes" and
/// ```
/// a fence that must not become a doctest
/// ```
struct Option
{
    int type;
    int self;
    float fooBar;
    float foo_bar;
    float large[40];
}

struct Shader { Option match; }
struct Pair<T> { T first; T second; }

[Flags] enum Bits : uint { Low, High }
enum Result { Ok, Fine = 0, self = 5 }

static const uint WGSL = 3;
static const float3 up = float3(0, 1, 0);
static const float2x3 GRID = float2x3(1, 2, 3, 4, 5, 6);
static const Pair<int> RANGE = { -1, 1 };
static const int BLANK[1000] = {};
static const Result OUTCOME = Result.self;

ConstantBuffer<Shader> loop;
RWStructuredBuffer<Pair<float>> crate;

[shader("compute")] [numthreads(WGSL, 1, 1)]
void move()
{
    crate[0].first = loop.match.foo_bar;
}
