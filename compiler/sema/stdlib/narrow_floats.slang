// Floats that only store a number, and the elements of cooperative matrices. Each is its bits, converted by arithmetic.

[sealed] interface ICoopElement { __init(int value); }
[sealed] interface IFloatingPointCoopElement : ICoopElement {}

[sealed] interface __INarrowFloat : IFloatingPointCoopElement
{
    __init(float value);
    float __widened();
}

[__type("narrow_float", "bfloat16")]
struct BFloat16 : __INarrowFloat
{
    __init(int value) { this = This(float(value)); }
    __init(float value) { this = bit_cast<This>(uint16_t(__narrowed(value, 8, 7, true))); }
    __init<U : IFloatingPointCoopElement>(U value) { this = This(__asFloat(value)); }
    float __widened() { return asfloat(uint(bit_cast<uint16_t>(this)) << 16); }
}

[__type("narrow_float", "e4m3")]
struct FloatE4M3 : __INarrowFloat
{
    __init(int value) { this = This(float(value)); }
    __init(float value) { this = bit_cast<This>(uint8_t(__narrowed(value, 4, 3, false))); }
    __init<U : IFloatingPointCoopElement>(U value) { this = This(__asFloat(value)); }
    float __widened() { return __widenedByte(bit_cast<uint8_t>(this), 4, 3, false); }
}

[__type("narrow_float", "e5m2")]
struct FloatE5M2 : __INarrowFloat
{
    __init(int value) { this = This(float(value)); }
    __init(float value) { this = bit_cast<This>(uint8_t(__narrowed(value, 5, 2, true))); }
    __init<U : IFloatingPointCoopElement>(U value) { this = This(__asFloat(value)); }
    float __widened() { return __widenedByte(bit_cast<uint8_t>(this), 5, 2, true); }
}

// The bits of the nearest float of a narrower format, ties to even. Without infinities, what is too large is NaN.
uint __narrowed(float value, constexpr uint exponentBits, constexpr uint fractionBits, constexpr bool hasInfinity)
{
    let magnitude = asuint(value) & 0x7fffffffu;
    let sign = asuint(value) >> 31 << (exponentBits + fractionBits);
    let nan = (1u << (exponentBits + fractionBits)) - 1u;
    let largest = hasInfinity ? nan >> fractionBits << fractionBits : nan;
    let lostExponents = 128u - (1u << (exponentBits - 1u));
    let dropped = 23u - fractionBits;
    let rebiased = magnitude - (lostExponents << 23);
    var bits = (rebiased + (1u << (dropped - 1u)) - 1u + (rebiased >> dropped & 1u)) >> dropped;
    if (lostExponents > 0u && magnitude < (lostExponents + 1u) << 23)
    {
        // The last place of this power of two is the step between subnormal numbers, so the sum rounds to one.
        let scale = (lostExponents + 1u + dropped) << 23;
        bits = asuint(asfloat(magnitude) + asfloat(scale)) - scale;
    }
    return sign | (magnitude > 0x7f800000u ? nan : min(bits, largest));
}

float __widenedByte(uint bits, constexpr uint exponentBits, constexpr uint fractionBits, constexpr bool hasInfinity)
{
    let magnitude = bits & 0x7fu;
    let lostExponents = 128u - (1u << (exponentBits - 1u));
    var wide = (magnitude << (23u - fractionBits)) + (lostExponents << 23);
    if (magnitude >> fractionBits == 0u)
        wide = asuint(float(magnitude) * asfloat((lostExponents + 1u - fractionBits) << 23));
    if (magnitude >= (hasInfinity ? 0x7fu >> fractionBits << fractionBits : 0x7fu))
        wide |= 0x7f800000u;
    return asfloat(wide | (bits & 0x80u) << 24);
}

float __asFloat<U : IFloatingPointCoopElement>(U value)
{
    if (U is BFloat16)
        return reinterpret<BFloat16>(value).__widened();
    else if (U is FloatE4M3)
        return reinterpret<FloatE4M3>(value).__widened();
    else if (U is FloatE5M2)
        return reinterpret<FloatE5M2>(value).__widened();
    else
        return __arithmetic_cast<float>(value);
}

extension<T : __BuiltinFloatingPointType> T
{
    __init<U : __INarrowFloat>(U value) { this = T(value.__widened()); }
}

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N>
{
    __init<U : __INarrowFloat>(vector<U, N> value)
    {
        [ForceUnroll] for (int i = 0; i < N; i++)
            this[i] = T(value[i].__widened());
    }
}

extension<U : __INarrowFloat, let N : int> vector<U, N>
{
    __init<T : __BuiltinFloatingPointType>(vector<T, N> value)
    {
        [ForceUnroll] for (int i = 0; i < N; i++)
            this[i] = U(float(value[i]));
    }
}

BFloat16 dot<let N : int>(vector<BFloat16, N> x, vector<BFloat16, N> y)
{
    return BFloat16(dot(vector<float, N>(x), vector<float, N>(y)));
}
