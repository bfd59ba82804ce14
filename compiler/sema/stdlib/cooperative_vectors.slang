// Cooperative vectors, and the functions of their elements. SPIR-V and GLSL have them; elsewhere they become arrays.

[__type("cooperative_vector")]
struct CoopVec<T : __BuiltinArithmeticType, let N : int> : IRWArray<T>, IArithmetic
{
    [Differentiable] __init() { this = replicate(T(0)); }
    [Differentiable] __init(T value) { this = replicate(value); }
    [Differentiable] [OverloadRank(-1)] __init(int value) { this = replicate(T(value)); }
    [Differentiable] __init<U : __BuiltinArithmeticType>(CoopVec<U, N> other) { this = __converted<This>(other); }
    [Differentiable]
    __init<A : __BuiltinArithmeticType, B : __BuiltinArithmeticType, each U : __BuiltinArithmeticType>(
        A first, B second, expand each U rest)
    {
        static_assert(2 + countof(U) == N, "a `CoopVec` is made from one value, or from one for each element");
        this = __assembled<This>(makeTuple(T(first), T(second), expand T(each rest)));
    }

    __subscript(int index) -> T { [Differentiable] [__op("element")] ref; }
    int getCount() { return N; }

    [Differentiable] [__op("splat")] static This replicate(T value);
    [Differentiable] [mutating] void fill(T value) { this = replicate(value); }
    [Differentiable] [mutating] void copyFrom<U : __BuiltinArithmeticType>(CoopVec<U, N> other) { this = This(other); }

    [Differentiable] [__op("add")] This add(This other);
    [Differentiable] [__op("subtract")] This sub(This other);
    [Differentiable] [__op("multiply")] This mul(This other);
    [Differentiable] [__op("divide")] This div(This other);
    [Differentiable] This mod(This other) { return __remainder(this, other); }
    [Differentiable] [__op("negate")] This neg();

    bool equals(This other) { return __order(this, other, N) == 0; }
    bool lessThan(This other) { return __order(this, other, N) == -1; }
    bool lessThanOrEquals(This other) { return __order(this, other, N) <= 0; }
}

extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiableArithmetic
{
    typealias Differential = This;
    [Differentiable] static This dzero() { return replicate(T(0)); }
    [Differentiable] static This dadd(This a, This b) { return a.add(b); }
}

[Differentiable] [__op("convert_elements")] R __converted<R, C>(C value);
[Differentiable] [__op("assemble")] R __assembled<R, Parts>(Parts parts);

// As words are ordered in a dictionary: -1, 0 or 1. A NaN gives 1.
int __order<T : __BuiltinArithmeticType, A : IArray<T>>(A a, A b, int count)
{
    for (int i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

[Differentiable]
CoopVec<T, N> operator*<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> v, T factor)
{
    return v.mul(CoopVec<T, N>.replicate(factor));
}

[Differentiable]
CoopVec<T, N> operator*<T : __BuiltinArithmeticType, let N : int>(T factor, CoopVec<T, N> v) { return v * factor; }

CoopVec<T, N> __eachElement<T : __BuiltinArithmeticType, let N : int, F : IFunc<T, int>>(CoopVec<T, N> like, F element)
{
    for (int i = 0; i < N; i++)
        like[i] = element(i);
    return like;
}

[__partials(CoopVec<T, N>(1), (__remainder(x, y) - x) / y)]
CoopVec<T, N> __remainder<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y)
{
    return __eachElement(x, (int i) => x[i] % y[i]);
}

[__on("spirv", "GLSL.Fma")] [__on("glsl", "fma")] [__partials(b, a, CoopVec<T, N>(1))]
CoopVec<T, N> fma<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> a, CoopVec<T, N> b, CoopVec<T, N> c)
{
    return __eachElement(a, (int i) => fma(a[i], b[i], c[i]));
}

[__on("spirv", "GLSL.Step")] [__on("glsl", "step")] [__partials(CoopVec<T, N>(0), CoopVec<T, N>(0))]
CoopVec<T, N> step<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> edge, CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => step(edge[i], x[i]));
}

// 1 where `x` is at least `edge`, else 0. Only derivatives use it, so integers never get here.
[__on("spirv", "GLSL.Step", "float")] [__on("glsl", "step", "float")] [__partials(CoopVec<T, N>(0), CoopVec<T, N>(0))]
CoopVec<T, N> __reaches<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> edge, CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => x[i] < edge[i] ? T(0) : T(1));
}

// Equal arguments share the derivative, as scalars do.
[Differentiable]
CoopVec<T, N> __shareOf<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y)
{
    return (__reaches(y, x) - __reaches(x, y) + CoopVec<T, N>(1)) * (T(1) / T(2));
}

[__on("spirv", "GLSL.NMin|GLSL.SMin|GLSL.UMin")] [__on("glsl", "min")] [__partials(__shareOf(y, x), __shareOf(x, y))]
CoopVec<T, N> min<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y)
{
    return __eachElement(x, (int i) => min(x[i], y[i]));
}

[__on("spirv", "GLSL.NMax|GLSL.SMax|GLSL.UMax")] [__on("glsl", "max")] [__partials(__shareOf(x, y), __shareOf(y, x))]
CoopVec<T, N> max<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> y)
{
    return __eachElement(x, (int i) => max(x[i], y[i]));
}

[__on("spirv", "GLSL.NClamp|GLSL.SClamp|GLSL.UClamp")] [__on("glsl", "clamp")]
[__partials(__reaches(low, x) * __reaches(x, high), CoopVec<T, N>(1) - __reaches(low, x),
    CoopVec<T, N>(1) - __reaches(x, high))]
CoopVec<T, N> clamp<T : __BuiltinArithmeticType, let N : int>(CoopVec<T, N> x, CoopVec<T, N> low, CoopVec<T, N> high)
{
    return min(max(x, low), high);
}

[__on("spirv", "GLSL.Exp")] [__on("glsl", "exp")] [__no_double] [__partials(exp(x))]
CoopVec<T, N> exp<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => exp(x[i]));
}

[__on("spirv", "GLSL.Log")] [__on("glsl", "log")] [__no_double] [__partials(CoopVec<T, N>(1) / x)]
CoopVec<T, N> log<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => log(x[i]));
}

[__partials(exp2(x) * T(0.6931471805599453l))]
CoopVec<T, N> exp2<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => exp2(x[i]));
}

[__partials(CoopVec<T, N>(T(1.4426950408889634l)) / x)]
CoopVec<T, N> log2<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => log2(x[i]));
}

[Differentiable]
CoopVec<T, N> __squared<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x) { return x * x; }

[__on("spirv", "GLSL.Tanh")] [__on("glsl", "tanh")] [__no_double] [__partials(CoopVec<T, N>(1) - __squared(tanh(x)))]
CoopVec<T, N> tanh<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => tanh(x[i]));
}

[__on("spirv", "GLSL.Atan")] [__on("glsl", "atan")] [__no_double]
[__partials(CoopVec<T, N>(1) / (CoopVec<T, N>(1) + x * x))]
CoopVec<T, N> atan<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => atan(x[i]));
}

[__partials(cos(x))]
CoopVec<T, N> sin<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => sin(x[i]));
}

[__partials(-sin(x))]
CoopVec<T, N> cos<T : __BuiltinFloatingPointType, let N : int>(CoopVec<T, N> x)
{
    return __eachElement(x, (int i) => cos(x[i]));
}
