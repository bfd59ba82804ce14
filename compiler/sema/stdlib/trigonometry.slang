// Angles, exponentials and powers.

[__elementwise] [__no_double] [__role("sin")] [__on("spirv", "GLSL.Sin")] [__on("text", "sin")] [__partials(cos(x))]
T sin<T : __BuiltinFloatingPointType>(T x) { return T(__sin(double(x))); }

[__elementwise] [__no_double] [__role("cos")] [__on("spirv", "GLSL.Cos")] [__on("text", "cos")] [__partials(-sin(x))]
T cos<T : __BuiltinFloatingPointType>(T x) { return T(__cos(double(x))); }

[__elementwise] [__no_double] [__role("tan")] [__on("spirv", "GLSL.Tan")] [__on("text", "tan")]
[__partials(T(1) / (cos(x) * cos(x)))]
T tan<T : __BuiltinFloatingPointType>(T x) { return T(__tan(double(x))); }

[__elementwise] [Differentiable]
void sincos<T : __BuiltinFloatingPointType>(T x, out T s, out T c)
{
    s = sin(x);
    c = cos(x);
}

[__elementwise] [__no_double] [__role("asin")] [__on("spirv", "GLSL.Asin")] [__on("text", "asin")]
[__partials(rsqrt(T(1) - x * x))]
T asin<T : __BuiltinFloatingPointType>(T x) { return T(__asin(double(x))); }

[__elementwise] [__no_double] [__role("acos")] [__on("spirv", "GLSL.Acos")] [__on("text", "acos")]
[__partials(-rsqrt(T(1) - x * x))]
T acos<T : __BuiltinFloatingPointType>(T x) { return T(__acos(double(x))); }

[__elementwise] [__no_double] [__role("atan")] [__on("spirv", "GLSL.Atan")] [__on("text", "atan")]
[__partials(T(1) / (T(1) + x * x))]
T atan<T : __BuiltinFloatingPointType>(T x) { return T(__atan(double(x))); }

[__elementwise] [__no_double] [__role("atan2")] [__on("spirv", "GLSL.Atan2")] [__on("glsl", "atan")]
[__on("text", "atan2")]
[__partials(x / (x * x + y * y), -y / (x * x + y * y))]
T atan2<T : __BuiltinFloatingPointType>(T y, T x) { return T(__atan2(double(y), double(x))); }

[__elementwise] [__no_double] [__role("sinh")] [__on("spirv", "GLSL.Sinh")] [__on("text", "sinh")] [__partials(cosh(x))]
T sinh<T : __BuiltinFloatingPointType>(T x) { return T(__sinh(double(x))); }

[__elementwise] [__no_double] [__role("cosh")] [__on("spirv", "GLSL.Cosh")] [__on("text", "cosh")] [__partials(sinh(x))]
T cosh<T : __BuiltinFloatingPointType>(T x) { return T(__cosh(double(x))); }

[__elementwise] [__no_double] [__role("tanh")] [__on("spirv", "GLSL.Tanh")] [__on("text", "tanh")]
[__partials(T(1) - tanh(x) * tanh(x))]
T tanh<T : __BuiltinFloatingPointType>(T x) { return T(__tanh(double(x))); }

[__elementwise] [__no_double] [__on("spirv", "GLSL.Asinh")] [__on("glsl wgsl metal cpp", "asinh")]
[__partials(rsqrt(x * x + T(1)))]
T asinh<T : __BuiltinFloatingPointType>(T x)
{
    return T is double ? T(__asinh(double(x))) : log(x + sqrt(x * x + T(1)));
}

[__elementwise] [__no_double] [__on("spirv", "GLSL.Acosh")] [__on("glsl wgsl metal cpp", "acosh")]
[__partials(rsqrt(x * x - T(1)))]
T acosh<T : __BuiltinFloatingPointType>(T x)
{
    return T is double ? T(__acosh(double(x))) : log(x + sqrt(x * x - T(1)));
}

[__elementwise] [__no_double] [__on("spirv", "GLSL.Atanh")] [__on("glsl wgsl metal cpp", "atanh")]
[__partials(T(1) / (T(1) - x * x))]
T atanh<T : __BuiltinFloatingPointType>(T x)
{
    return T is double ? T(__atanh(double(x))) : T(0.5) * log((T(1) + x) / (T(1) - x));
}

[__elementwise] [Differentiable] [__on("metal", "sinpi")]
T sinpi<T : __BuiltinFloatingPointType>(T x) { return sin(T(3.14159265358979323846l) * x); }

[__elementwise] [Differentiable] [__on("metal", "cospi")]
T cospi<T : __BuiltinFloatingPointType>(T x) { return cos(T(3.14159265358979323846l) * x); }

[__elementwise] [Differentiable] [__on("metal", "tanpi")]
T tanpi<T : __BuiltinFloatingPointType>(T x) { return tan(T(3.14159265358979323846l) * x); }

[__elementwise] [__role("degrees")] [__on("spirv", "GLSL.Degrees", "half float32_t")]
[__on("hlsl glsl wgsl", "degrees", "half float32_t")]
[__partials(T(57.2957795130823208768l))]
T degrees<T : __BuiltinFloatingPointType>(T x) { return x * T(57.2957795130823208768l); }

[__elementwise] [__role("radians")] [__on("spirv", "GLSL.Radians", "half float32_t")]
[__on("hlsl glsl wgsl", "radians", "half float32_t")]
[__partials(T(0.01745329251994329577l))]
T radians<T : __BuiltinFloatingPointType>(T x) { return x * T(0.01745329251994329577l); }

[__elementwise] [__no_double] [__role("exp")] [__on("spirv", "GLSL.Exp")] [__on("text", "exp")] [__partials(exp(x))]
T exp<T : __BuiltinFloatingPointType>(T x) { return T(__exp(double(x))); }

[__elementwise] [__no_double] [__role("exp2")] [__on("spirv", "GLSL.Exp2")] [__on("text", "exp2")]
[__partials(exp2(x) * T(0.69314718055994530942l))]
T exp2<T : __BuiltinFloatingPointType>(T x) { return T(__exp2(double(x))); }

[__elementwise] [Differentiable] [__on("metal", "exp10")]
T exp10<T : __BuiltinFloatingPointType>(T x)
{
    return T is double ? pow(T(10), x) : exp(x * T(2.30258509299404568402l));
}

[__elementwise] [__no_double] [__role("log")] [__on("spirv", "GLSL.Log")] [__on("text", "log")] [__partials(T(1) / x)]
T log<T : __BuiltinFloatingPointType>(T x) { return T(__log(double(x))); }

[__elementwise] [__no_double] [__role("log2")] [__on("spirv", "GLSL.Log2")] [__on("text", "log2")]
[__partials(T(1.44269504088896340736l) / x)]
T log2<T : __BuiltinFloatingPointType>(T x) { return T(__log2(double(x))); }

[__elementwise] [__role("log10")] [__on("hlsl metal cpp", "log10")] [__no_double("hlsl")]
[__partials(T(0.43429448190325182765l) / x)]
T log10<T : __BuiltinFloatingPointType>(T x) { return log(x) * T(0.43429448190325182765l); }

// The derivative is taken as zero where the logarithm has none to give.
[__elementwise] [__no_double] [__role("pow")] [__on("spirv", "GLSL.Pow")] [__on("text", "pow")]
[__partials(select(x > T(1e-37), y * pow(x, y - T(1)), select(y == T(1), T(1), T(0))),
    select(x > T(1e-37), pow(x, y) * log(x), T(0)))]
T pow<T : __BuiltinFloatingPointType>(T x, T y) { return T(__pow(double(x), double(y))); }

[__elementwise] [Differentiable] [__on("metal", "powr")]
T powr<T : __BuiltinFloatingPointType>(T x, T y) { return pow(abs(x), y); }

// The slope at zero is kept finite, as in slangc, so that the length of a zero vector spoils no gradient.
[__elementwise] [__role("sqrt")] [__on("spirv", "GLSL.Sqrt")] [__on("text", "sqrt")]
[__no_double("hlsl")]
[__partials(T(0.5) / sqrt(select(x > T(1e-37), x, T(1e-7))))]
T sqrt<T : __BuiltinFloatingPointType>(T x) { return T(__sqrt(double(x))); }

[__elementwise] [__role("rsqrt")] [__on("spirv", "GLSL.InverseSqrt")] [__on("hlsl metal", "rsqrt")]
[__on("glsl", "inversesqrt")]
[__on("wgsl", "inverseSqrt")] [__no_double("hlsl")]
[__partials(T(-0.5) / (x * sqrt(x)))]
T rsqrt<T : __BuiltinFloatingPointType>(T x) { return T(1) / sqrt(x); }
