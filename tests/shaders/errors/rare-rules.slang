#language slang 2026
module rules;
//@ targets spirv
struct Hidden {}
public void leaks() throws Hidden {} //~ error 30604
void converts() throws float { throw 1; } //~ error 30116

interface IBase { int value() { return 1; } }
interface IDerived : IBase { override int value() { return 2; } } //~ error 30312

[deprecated(3)] void old() {} //~ error 33071
[NoDiscard] bool holds() { return true; }
int pick(int a) { return 1; }
int pick(int a, int b = 2) { return 2; }
struct Counter { int count; property int next { [mutating] get { return ++count; } } }

[shader("compute")] [NumThreads(2, 2, 1)]
[numthreads(2, 2, 1)] //~ error 31202
[DerivativeGroupQuad]
[DerivativeGroupLinear] //~ error 31202
void main(uint index : SV_GroupIndex)
{
    pick(1); //~ error 98101
    IBase empty = {}; //~ error 30524
    let padded = float4(float2(1, 2), 3); //~ error 31207
    let mixed = float2x2(1)._m00_22; //~ error 30027
    let plain = no_diff sin(1.0); //~ error 38033
    index > 0 && holds(); //~ error 30059
    let counter = Counter(1);
    let next = counter.next; //~ error 30050
}
