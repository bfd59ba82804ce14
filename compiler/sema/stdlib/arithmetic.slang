// Element-wise arithmetic: signs, rounding, ranges and the parts of a float.

[__op("convert")]
R __cast<R, T>(T value);

[Differentiable] [__op("convert")]
R __realCast<R, T>(T value);

[__op("convert")]
R __intCast<R, T>(T value);

[__elementwise] [__role("abs")] [__on("spirv", "GLSL.FAbs", "float")] [__on("spirv", "GLSL.SAbs", "signed")]
[__on("wgsl", "abs", "float int")]
[__on("hlsl glsl metal cpp", "abs", "float signed")]
[__partials(select(x > T(0), T(1), select(x < T(0), T(-1), T(0))))]
T abs<T : __BuiltinArithmeticType>(T x) { return select(x < T(0), T(0) - x, x); }

[__elementwise] [Differentiable]
T fabs<T : __BuiltinFloatingPointType>(T x) { return abs(x); }

[__elementwise] [__role("sign")] [__on("hlsl", "sign", "float signed")]
[__on("glsl wgsl", "$TR(sign($0))", "float int")]
int sign<T : __BuiltinArithmeticType>(T x) { return int(x > T(0)) - int(x < T(0)); }

[__elementwise] [__on("metal cpp", "copysign")]
[__partials(T(sign(x) * sign(y)), T(0))]
T copysign<T : __BuiltinFloatingPointType>(T x, T y) { return select(__isNegative(y), -abs(x), abs(x)); }

[__elementwise] [Differentiable] half copysign_half(half x, half y) { return copysign(x, y); }
[__elementwise] [Differentiable] float copysign_float(float x, float y) { return copysign(x, y); }
[__elementwise] [Differentiable] double copysign_double(double x, double y) { return copysign(x, y); }

// True of negative zero too.
[__elementwise]
bool __isNegative<T : __BuiltinFloatingPointType>(T x) { return asint(__cast<float>(x)) < 0; }

[__elementwise] [__role("floor")] [__on("spirv", "GLSL.Floor")] [__on("text", "floor")] [__partials(T(0))]
[__no_double("hlsl")]
T floor<T : __BuiltinFloatingPointType>(T x) { return trunc(x) - select(trunc(x) > x, T(1), T(0)); }

[__elementwise] [__role("ceil")] [__on("spirv", "GLSL.Ceil")] [__on("text", "ceil")] [__partials(T(0))]
[__no_double("hlsl")]
T ceil<T : __BuiltinFloatingPointType>(T x) { return -floor(-x); }

[__elementwise] [__role("trunc")] [__on("spirv", "GLSL.Trunc")] [__on("text", "trunc")] [__partials(T(0))]
[__no_double("hlsl")]
T trunc<T : __BuiltinFloatingPointType>(T x) { return select(abs(x) < T(1e18), __cast<T>(__cast<int64_t>(x)), x); }

[__elementwise] [__role("round")] [__on("spirv", "GLSL.Round")] [__on("metal cpp", "rint")] [__on("text", "round")]
[__partials(T(0))]
[__no_double("hlsl")]
T round<T : __BuiltinFloatingPointType>(T x) { return rint(x); }

[__elementwise] [__role("round")] [__on("spirv", "GLSL.RoundEven")] [__on("glsl", "roundEven")]
[__on("metal cpp", "rint")]
[__on("text", "round")] [__partials(T(0))] [__no_double("hlsl")]
T rint<T : __BuiltinFloatingPointType>(T x)
{
    let below = floor(x);
    let isOdd = frac(below * T(0.5)) > T(0);
    return below + select(select(isOdd, x - below >= T(0.5), x - below > T(0.5)), T(1), T(0));
}

[__elementwise] [__role("frac")] [__on("spirv", "GLSL.Fract")] [__on("hlsl", "frac")] [__on("glsl wgsl metal", "fract")]
[__partials(T(1))] [__no_double("hlsl")]
T frac<T : __BuiltinFloatingPointType>(T x) { return x - floor(x); }

[__elementwise] [Differentiable]
T fract<T : __BuiltinFloatingPointType>(T x) { return frac(x); }

[__elementwise] [Differentiable]
T modf<T : __BuiltinFloatingPointType>(T x, out T whole)
{
    whole = trunc(x);
    return x - trunc(x);
}

[__elementwise] [__role("fmod")] [__on("hlsl metal cpp", "fmod")] [__partials(T(1), -trunc(x / y))]
[__no_double("hlsl")]
T fmod<T : __BuiltinFloatingPointType>(T x, T y) { return x % y; }

[__elementwise] [__role("rcp")] [__on("hlsl", "rcp")] [__partials(T(-1) / (x * x))]
T rcp<T : __BuiltinFloatingPointType>(T x) { return T(1) / x; }

[__elementwise] [Differentiable]
T divide<T : __BuiltinFloatingPointType>(T x, T y) { return x / y; }

[__elementwise] [__role("fma")] [__on("spirv", "GLSL.Fma")] [__on("hlsl", "fma", "double")] [__on("hlsl", "mad")]
[__on("text", "fma")] [__partials(b, a, T(1))]
T fma<T : __BuiltinFloatingPointType>(T a, T b, T c);

[__elementwise] [__role("fma")] [__on("spirv", "GLSL.Fma", "float")] [__on("hlsl", "mad")]
[__on("text", "fma", "float")]
[__partials(b, a, T(1))]
T mad<T : __BuiltinArithmeticType>(T a, T b, T c) { return a * b + c; }

// Equal arguments share the derivative.
[__elementwise] [__role("min")] [__on("spirv", "GLSL.NMin|GLSL.SMin|GLSL.UMin")] [__on("hlsl glsl metal cpp", "min")]
[__on("wgsl", "min", "float int uint")]
[__partials(__share(y, x), __share(x, y))]
T min<T : __BuiltinArithmeticType>(T x, T y) { return select(y < x, y, x); }

[__elementwise] [__role("max")] [__on("spirv", "GLSL.NMax|GLSL.SMax|GLSL.UMax")] [__on("hlsl glsl metal cpp", "max")]
[__on("wgsl", "max", "float int uint")]
[__partials(__share(x, y), __share(y, x))]
T max<T : __BuiltinArithmeticType>(T x, T y) { return select(y > x, y, x); }

[__elementwise]
T __share<T : __BuiltinArithmeticType>(T x, T y) { return select(x > y, T(1), select(x < y, T(0), T(1) / T(2))); }

[Differentiable] [OverloadRank(-1)]
T min<T : IComparable>(T x, T y) { return x.lessThan(y) ? x : y; }

[Differentiable] [OverloadRank(-1)]
T max<T : IComparable>(T x, T y) { return y.lessThan(x) ? x : y; }

[__elementwise] [Differentiable]
T fmin<T : __BuiltinFloatingPointType>(T x, T y) { return min(x, y); }

[__elementwise] [Differentiable]
T fmax<T : __BuiltinFloatingPointType>(T x, T y) { return max(x, y); }

[__elementwise] [Differentiable]
T min3<T : __BuiltinArithmeticType>(T x, T y, T z) { return min(x, min(y, z)); }

[__elementwise] [Differentiable]
T max3<T : __BuiltinArithmeticType>(T x, T y, T z) { return max(x, max(y, z)); }

[__elementwise] [Differentiable]
T median3<T : __BuiltinArithmeticType>(T x, T y, T z) { return max(min(x, y), min(max(x, y), z)); }

[__elementwise] [Differentiable]
T fmin3<T : __BuiltinFloatingPointType>(T x, T y, T z) { return min3(x, y, z); }

[__elementwise] [Differentiable]
T fmax3<T : __BuiltinFloatingPointType>(T x, T y, T z) { return max3(x, y, z); }

[__elementwise] [Differentiable]
T fmedian3<T : __BuiltinFloatingPointType>(T x, T y, T z) { return median3(x, y, z); }

[__elementwise] [Differentiable]
T fdim<T : __BuiltinFloatingPointType>(T x, T y) { return max(x - y, T(0)); }

[__elementwise] [__role("clamp")] [__on("spirv", "GLSL.FClamp|GLSL.SClamp|GLSL.UClamp")]
[__on("hlsl glsl metal", "clamp")]
[__on("wgsl", "clamp", "float int uint")]
[__partials(select(x < low, T(0), select(x > high, T(0), T(1))), select(x < low, T(1), T(0)),
    select(x > high, T(1), T(0)))]
T clamp<T : __BuiltinArithmeticType>(T x, T low, T high) { return min(max(x, low), high); }

[__elementwise] [__role("saturate")] [__on("hlsl wgsl metal", "saturate")]
[__partials(select(x < T(0), T(0), select(x > T(1), T(0), T(1))))]
T saturate<T : __BuiltinFloatingPointType>(T x) { return clamp(x, T(0), T(1)); }

[__elementwise] [__role("lerp")] [__on("spirv", "GLSL.FMix")] [__on("hlsl", "lerp")] [__on("glsl wgsl metal", "mix")]
[__partials(T(1) - s, s, y - x)] [__no_double("hlsl")]
T lerp<T : __BuiltinFloatingPointType>(T x, T y, T s) { return x * (T(1) - s) + y * s; }

[__elementwise] [__role("step")] [__on("spirv", "GLSL.Step")] [__on("hlsl glsl wgsl metal", "step")]
[__partials(T(0), T(0))]
[__no_double("hlsl")]
T step<T : __BuiltinFloatingPointType>(T edge, T x) { return select(x < edge, T(0), T(1)); }

// WGSL's own refuses constant edges in falling order.
[__elementwise] [Differentiable] [__on("spirv", "GLSL.SmoothStep")] [__on("hlsl glsl metal", "smoothstep")]
[__no_double("hlsl")]
T smoothstep<T : __BuiltinFloatingPointType>(T low, T high, T x)
{
    let t = saturate((x - low) / (high - low));
    return t * t * (T(3) - T(2) * t);
}

// Metal assumes unasked that no number is infinite or a NaN, so there these three look at the bits.
[__elementwise] [__on("spirv", "OpIsNan")] [__on("hlsl glsl cpp", "isnan")] [__no_double("hlsl")]
bool isnan<T : __BuiltinFloatingPointType>(T x) { return __magnitudeBits(x) > 0x7f800000u; }

[__elementwise] [__on("spirv", "OpIsInf")] [__on("hlsl glsl cpp", "isinf")] [__no_double("hlsl")]
bool isinf<T : __BuiltinFloatingPointType>(T x) { return __magnitudeBits(x) == 0x7f800000u; }

[__elementwise] [__on("hlsl cpp", "isfinite")] [__no_double("hlsl")]
bool isfinite<T : __BuiltinFloatingPointType>(T x) { return isnan(x) == isinf(x); }

// Those of the nearest `float`, except that a finite `double` stays finite.
[__elementwise]
uint __magnitudeBits<T : __BuiltinFloatingPointType>(T x)
{
    let finite = T is double ? select(abs(x) <= T(double.maxValue), min(abs(x), T(float.maxValue)), x) : x;
    return asuint(__cast<float>(finite)) & 0x7fffffffu;
}

[__elementwise] [Differentiable] [__on("hlsl", "ldexp")] [__no_double("hlsl")]
T ldexp<T : __BuiltinFloatingPointType>(T x, T exponent) { return x * exp2(exponent); }

[__elementwise] [__role("ldexp")] [__on("spirv", "GLSL.Ldexp")] [__on("glsl wgsl metal cpp", "ldexp")]
[__partials(exp2(__cast<T>(exponent)), T(0))]
T ldexp<T : __BuiltinFloatingPointType>(T x, int exponent)
{
    return T is double ? T(__timesPowerOfTwo(double(x), clamp(exponent, -2044, 2046))) : x * exp2(__cast<T>(exponent));
}

[__elementwise] [Differentiable] [OverloadRank(-1)]
T ldexp<T : __BuiltinFloatingPointType, E : __BuiltinIntegerType>(T x, E exponent)
{
    return ldexp(x, __cast<int>(exponent));
}

[__elementwise] [Differentiable] [__on("spirv", "GLSL.Frexp")] [__on("glsl", "frexp")]
[__on("cpp scalar", "frexp($0, &$1)")]
T frexp<T : __BuiltinFloatingPointType>(T x, out int exponent)
{
    if (T is double)
    {
        exponent = 0;
        if (x != T(0) && isfinite(x))
            __splitExponent(double(detach(x)), exponent);
        return ldexp(x, -exponent);
    }
    let power = __magnitudeBits(x) & 0x7f800000u;
    exponent = select(power == 0u, 0, int(power >> 23u) - 126);
    return select(power == 0u, x, x / __cast<T>(asfloat(power)) * T(0.5));
}

[__elementwise] [__partials(T(1), T(0))]
T nextafter<T : __BuiltinFloatingPointType>(T x, T y)
{
    if (isnan(x) || isnan(y))
        return x + y;
    if (x == y)
        return y;
    let change = (x < y) == (x > T(0)) ? 1 : -1;
    if (T is half)
        return bit_cast<T>(__nextBits(bit_cast<int16_t>(x), change, y < T(0)));
    else if (T is double)
        return bit_cast<T>(__nextBits(bit_cast<int64_t>(x), change, y < T(0)));
    else
        return bit_cast<T>(__nextBits(bit_cast<int>(x), change, y < T(0)));
}

// A step from either zero goes to the least number of the sign that it is towards.
T __nextBits<T : __BuiltinIntegerType>(T bits, int change, bool towardsNegative)
{
    let sign = T(1) << T(8 * sizeof(T) - 1);
    if ((bits & ~sign) == T(0))
        return towardsNegative ? sign | T(1) : T(1);
    return bits + T(change);
}
