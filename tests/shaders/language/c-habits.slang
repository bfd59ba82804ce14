//@ targets spirv glsl metal
//@ expect results: i32 1 1 0 2
#define TILE 2.0
struct Outer
{
    public enum Side { Left, Right }
    public struct Inner { int count; }
}
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(TILE, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    int* nothing = nullptr;
    let pair = (Tuple<int, Outer.Inner>)0;
    results[index] = int(nothing == 0 && !(0 != nothing));
    results[2] = pair._0 + pair._1.count;
    results[3] = int(TILE) * int(Outer.Side.Right);
}
