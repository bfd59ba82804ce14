module rules;

void twins(int a, int a); //~ error 30200
void nothing(void, int a) {} //~ error 30009
int same<T>(T a);
float same<U>(U a) { return 1; } //~ error 30202
dyn void erased() {} //~ error 31201
void blend(linear nointerpolation float a) {} //~ error 31202

extern static int linked; //~ error 31224
export static const int given; //~ error 31225
namespace scene { static Texture2D sky; } //~ error 30076
ConstantBuffer<float4> tint : register(t0); //~ error 31222
typedef const int Fixed; //~ error 20018

struct Bits
{
    bool flag : 1; //~ error 31301
    static int shared : 1; //~ error 31201
}
struct Holder
{
    interface IInner {} //~ error 30102
    property void empty { get {} } //~ error 30009
    [vk::constant_id(0)] float2 pair; //~ error 31218
}

void locals()
{
    int tagged : TEXCOORD; //~ error 31201
    globallycoherent int seen; //~ error 31201
}

interface IHidden { public int shown(); } //~ error 30601
interface IMade { __init(int count); }
struct Implicit : IMade { int count; } //~ error 38100
interface ICounted { static const int count; }
struct Unsigned : ICounted { static const uint count = 1; } //~ error 38105
interface IPlace { void bump(__ref int x); }
struct Copied : IPlace { void bump(inout int x) {} } //~ error 38105
interface ISized { int size<let N : int>(); }
struct Typed : ISized { int size<T>() { return 1; } } //~ error 38105

extension<T> T {} //~ error 30852
struct Defaulted<let N : int = float> {} //~ error 30441
struct Valued<T, let N : T> {} //~ error 30624
struct Outer<T>
{
    void compare<U>() where T : IComparable {} //~ error 30402
    void equate<U>() where T == int {} //~ error 30402
}
