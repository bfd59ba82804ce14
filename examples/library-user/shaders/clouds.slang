import noise;

static const uint SIDE = 256;

RWStructuredBuffer<uint> pixels;

[shader("compute")]
[numthreads(8, 8, 1)]
void paint(uint3 id : SV_DispatchThreadID)
{
    var density = 0.0;
    for (var scale = 2.0; scale < 64; scale *= 2)
        density += valueNoise(float2(id.xy) / SIDE * 2 * scale) / scale;
    pixels[id.y * SIDE + id.x] = packUnorm4x8(float4(lerp(float3(0.1, 0.3, 0.9), 1, density), 1));
}
