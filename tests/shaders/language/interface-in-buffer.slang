// The host supplies interface-typed values: four words of header, then the payload.
//@ conformance Bulb:ILight=5
//@ conformance Strip:ILight=9
//@ input lights: u32 1 0 5 0 60 0  1 0 9 0 3 5
//@ expect results: i32 60 15 42
[anyValueSize(8)] interface ILight { int power(); }
struct Bulb : ILight { int watts; int power() { return watts; } }
struct Strip : ILight { int watts; int count; int power() { return watts * count; } }
StructuredBuffer<ILight> lights;

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    results[0] = lights[zero].power();
    results[1] = lights[1].power();
    results[2] = createDynamicObject<ILight>(9 + zero, int2(6, 7)).power();
}
