//@ targets spirv
struct Pair { float a; int b; }
struct Owner { Link* link; Texture2D image; }
struct Link { Owner* owner; } //~ error 31160
uniform Owner root;
uniform Pair* pair;
uniform float4* vector;
RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = root.link->owner->image.Load(0).x;
    results[1] = loadCoherent<4, MemoryScope.Device>(pair).a; //~ error 55205
    results[2] = loadCoherent<2, MemoryScope.Device>(vector).x; //~ error 55205
    storeCoherent<12, MemoryScope.Device>(vector, float4(1)); //~ error 55205
}
