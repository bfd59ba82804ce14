//@ expect result: f32 12 3
interface IShade { float value(); }
struct Plain : IShade { float level; float value() { return level; } };
struct Doubled<T : IShade> : IShade { T inner; float value() { return 2 * inner.value(); } };

IShade doubled<T : IShade>(T inner) { return Doubled<T>(inner); }
IShade either(bool twice) { if (twice) return doubled(Plain(3)); return Plain(3); }

RWStructuredBuffer<float> result;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    result[0] = doubled(doubled(Plain(3))).value();
    result[1] = either(id.x > 0).value();
}
