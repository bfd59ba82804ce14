module noise;

float hash(int2 cell)
{
    var bits = uint(cell.x) * 0x9e3779b1u ^ uint(cell.y) * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0xc2b2ae3du;
    return float(bits >> 8) / 16777216.0;
}

/// Smooth noise between 0 and 1, with features about 1 apart.
public float valueNoise(float2 at)
{
    let cell = int2(floor(at));
    let blend = smoothstep(0, 1, frac(at));
    let low = lerp(hash(cell), hash(cell + int2(1, 0)), blend.x);
    let high = lerp(hash(cell + int2(0, 1)), hash(cell + 1), blend.x);
    return lerp(low, high, blend.y);
}
