// Functions of whole vectors and matrices.

[Differentiable] [__role("dot")] [__on("spirv", "OpDot", "float")] [__on("hlsl", "dot")]
[__on("wgsl", "dot", "float int uint")] [__on("glsl metal", "dot", "float")] [__no_double("hlsl")]
[__no_single_elements]
T dot<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x, vector<T, N> y)
{
    T sum = x[0] * y[0];
    [ForceUnroll] for (int i = 1; i < N; i++)
        sum = sum + x[i] * y[i];
    return sum;
}

[Differentiable]
T dot<T : __BuiltinArithmeticType>(T x, T y) { return x * y; }

[Differentiable] [__on("spirv", "GLSL.Cross", "float")] [__on("hlsl glsl wgsl metal", "cross", "float")]
[__no_double("hlsl")]
vector<T, 3> cross<T : __BuiltinArithmeticType>(vector<T, 3> x, vector<T, 3> y)
{
    return x.yzx * y.zxy - x.zxy * y.yzx;
}

[Differentiable] [__role("length")] [__on("spirv", "GLSL.Length")] [__on("hlsl glsl wgsl metal", "length")]
[__no_double("hlsl")] [__no_single_elements]
T length<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x) { return sqrt(dot(x, x)); }

[Differentiable]
T length<T : __BuiltinFloatingPointType>(T x) { return abs(x); }

[Differentiable] [__on("spirv", "GLSL.Distance")] [__on("hlsl glsl wgsl metal", "distance")] [__no_double("hlsl")]
[__no_single_elements]
T distance<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, vector<T, N> y) { return length(x - y); }

[Differentiable]
T distance<T : __BuiltinFloatingPointType>(T x, T y) { return abs(x - y); }

[Differentiable] [__role("normalize")] [__on("spirv", "GLSL.Normalize")] [__on("hlsl glsl wgsl metal", "normalize")]
[__no_double("hlsl")] [__no_single_elements]
vector<T, N> normalize<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x) { return x / length(x); }

[Differentiable]
T normalize<T : __BuiltinFloatingPointType>(T x) { return x / abs(x); }

[Differentiable] [__on("spirv", "GLSL.Reflect")] [__on("hlsl glsl wgsl metal", "reflect")] [__no_double("hlsl")]
[__no_single_elements]
vector<T, N> reflect<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> i, vector<T, N> n)
{
    return i - n * (T(2) * dot(n, i));
}

[Differentiable]
T reflect<T : __BuiltinFloatingPointType>(T i, T n) { return i - T(2) * n * n * i; }

[Differentiable] [__on("spirv", "GLSL.Refract")] [__on("hlsl glsl wgsl metal", "refract")] [__no_double("hlsl")]
[__no_single_elements]
vector<T, N> refract<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> i, vector<T, N> n, T eta)
{
    let cosine = dot(n, i);
    let k = T(1) - eta * eta * (T(1) - cosine * cosine);
    if (k < T(0))
        return vector<T, N>(T(0));
    return i * eta - n * (eta * cosine + sqrt(k));
}

[Differentiable]
T refract<T : __BuiltinFloatingPointType>(T i, T n, T eta)
{
    return refract(vector<T, 2>(i, T(0)), vector<T, 2>(n, T(0)), eta).x;
}

[Differentiable] [__on("spirv", "GLSL.FaceForward")] [__on("hlsl glsl metal", "faceforward")]
[__on("wgsl", "faceForward")] [__no_double("hlsl")] [__no_single_elements]
vector<T, N> faceforward<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> n, vector<T, N> i, vector<T, N> ng)
{
    return dot(ng, i) < T(0) ? n : -n;
}

[Differentiable]
T faceforward<T : __BuiltinFloatingPointType>(T n, T i, T ng) { return ng * i < T(0) ? n : -n; }

[Differentiable]
vector<T, 4> dst<T : __BuiltinFloatingPointType>(vector<T, 4> x, vector<T, 4> y)
{
    return vector<T, 4>(T(1), x.y * y.y, x.z, y.w);
}

[Differentiable]
float4 lit(float nDotL, float nDotH, float power)
{
    let specular = nDotL < 0.0 || nDotH < 0.0 ? 0.0 : pow(nDotH, power);
    return float4(1.0, max(nDotL, 0.0), specular, 1.0);
}

[Differentiable] [__op("mul")]
vector<T, M> mul<T : __BuiltinType, let N : int, let M : int>(vector<T, N> left, matrix<T, N, M> right);

[Differentiable] [__op("mul")]
vector<T, N> mul<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> left, vector<T, M> right);

[Differentiable] [__op("mul")]
matrix<T, R, M> mul<T : __BuiltinType, let R : int, let N : int, let M : int>(matrix<T, R, N> left, matrix<T, N,
    M> right);

[Differentiable]
T mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> left, vector<T, N> right) { return dot(left, right); }

[Differentiable]
T mul<T : __BuiltinArithmeticType>(T left, T right) { return left * right; }

[Differentiable]
vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(vector<T, N> left, T right) { return left * right; }

[Differentiable]
vector<T, N> mul<T : __BuiltinArithmeticType, let N : int>(T left, vector<T, N> right) { return left * right; }

[Differentiable]
matrix<T, N, M> mul<T : __BuiltinArithmeticType, let N : int, let M : int>(matrix<T, N, M> left, T right)
{
    return left * right;
}

[Differentiable]
matrix<T, N, M> mul<T : __BuiltinArithmeticType, let N : int, let M : int>(T left, matrix<T, N, M> right)
{
    return left * right;
}

[Differentiable] [__op("transpose")]
matrix<T, M, N> transpose<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> m);

[Differentiable] [__on("spirv", "GLSL.Determinant", "float")] [__on("hlsl glsl wgsl metal", "determinant", "float")]
[__no_double("hlsl")] [__no_single_elements]
T determinant<T : __BuiltinArithmeticType, let N : int>(matrix<T, N, N> m)
{
    if (N == 1)
        return m[0][0];
    else if (N == 2)
        return __minor(m, 0, 0, 1);
    else if (N == 3)
        return m[0][0] * __minor(m, 1, 1, 2) - m[0][1] * __minor(m, 1, 0, 2) + m[0][2] * __minor(m, 1, 0, 1);
    else
        return __minor(m, 0, 0, 1) * __minor(m, 2, 2, 3) - __minor(m, 0, 0, 2) * __minor(m, 2, 1, 3)
            + __minor(m, 0, 0, 3) * __minor(m, 2, 1, 2) + __minor(m, 0, 1, 2) * __minor(m, 2, 0, 3)
            - __minor(m, 0, 1, 3) * __minor(m, 2, 0, 2) + __minor(m, 0, 2, 3) * __minor(m, 2, 0, 1);
}

// The determinant of columns `i` and `j` in the two rows that start at `row`.
[Differentiable] [ForceInline]
T __minor<T : __BuiltinArithmeticType, let N : int>(matrix<T, N, N> m, int row, int i, int j)
{
    return m[row][i] * m[row + 1][j] - m[row][j] * m[row + 1][i];
}

bool all<T : __BuiltinType>(T x) { return __cast<bool>(x); }

bool all<T : __BuiltinType, let N : int>(vector<T, N> x)
{
    if (N == 1)
        return all(x[0]);
    else
        return __all(__cast<vector<bool, N>>(x));
}

bool all<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> x)
{
    bool result = all(x[0]);
    [ForceUnroll] for (int i = 1; i < N; i++)
        result = result & all(x[i]);
    return result;
}

[__role("all")] [__on("spirv", "OpAll")] [__on("text", "all")]
bool __all<let N : int>(vector<bool, N> x);

bool any<T : __BuiltinType>(T x) { return __cast<bool>(x); }

bool any<T : __BuiltinType, let N : int>(vector<T, N> x)
{
    if (N == 1)
        return any(x[0]);
    else
        return __any(__cast<vector<bool, N>>(x));
}

bool any<T : __BuiltinType, let N : int, let M : int>(matrix<T, N, M> x)
{
    bool result = any(x[0]);
    [ForceUnroll] for (int i = 1; i < N; i++)
        result = result | any(x[i]);
    return result;
}

[__role("any")] [__on("spirv", "OpAny")] [__on("text", "any")]
bool __any<let N : int>(vector<bool, N> x);
