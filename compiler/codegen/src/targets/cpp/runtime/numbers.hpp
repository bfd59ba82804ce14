// Numbers that behave as on a GPU: integers wrap, shifts take their count modulo the width, and nothing is undefined.

using uint = uint32_t;

template <class R, class T> R bit_cast(const T& value) {
    static_assert(sizeof(R) == sizeof(T));
    R result;
    std::memcpy(static_cast<void*>(&result), &value, sizeof result);
    return result;
}

struct half {
    uint16_t bits;
    half() = default;
    explicit half(double value) {
        double size = std::fabs(value);
        int exponent = size >= 0x1p-14 && size < 65520 ? std::ilogb(size) : -14;
        if (size < 65520) bits = uint16_t((exponent + 14) * 1024 + std::rint(std::ldexp(size, 10 - exponent)));
        else bits = size == size ? 0x7c00 : 0x7e00;
        if (std::signbit(value)) bits |= 0x8000;
    }
    operator float() const {
        int exponent = bits >> 10 & 31, fraction = bits & 1023;
        float size = exponent == 31 ? (fraction ? NAN : INFINITY)
            : exponent ? std::ldexp(float(fraction + 1024), exponent - 25) : std::ldexp(float(fraction), -24);
        return bits >> 15 ? -size : size;
    }
    friend half operator-(half x) { return half(-float(x)); }
    friend half operator+(half x, half y) { return half(double(x) + double(y)); }
    friend half operator-(half x, half y) { return half(double(x) - double(y)); }
    friend half operator*(half x, half y) { return half(double(x) * double(y)); }
    friend half operator/(half x, half y) { return half(double(x) / double(y)); }
};

template <class T> concept Integer = std::is_integral_v<T>;
template <class T> concept Float = std::is_floating_point_v<T> || std::is_same_v<T, half>;
template <class T> concept Number = Integer<T> || Float<T>;

template <class T, int N> struct Elements;
template <class T> struct Elements<T, 2> { T x, y; };
template <class T> struct Elements<T, 3> { T x, y, z; };
template <class T> struct Elements<T, 4> { T x, y, z, w; };

template <class T, int N> struct vec : Elements<T, N> {
    vec() = default;
    explicit vec(T all) { for (int i = 0; i < N; i++) (*this)[i] = all; }
    template <class... Rest> requires(sizeof...(Rest) == N - 1)
    vec(T first, Rest... rest) : Elements<T, N>{first, T(rest)...} {}
    T& operator[](size_t i) {
        if constexpr (N > 3) if (i == 3) return this->w;
        if constexpr (N > 2) if (i == 2) return this->z;
        return i ? this->y : this->x;
    }
    const T& operator[](size_t i) const { return const_cast<vec&>(*this)[i]; }
};

#define SLANG_VECTORS(T, name) using name##2 = vec<T, 2>; using name##3 = vec<T, 3>; using name##4 = vec<T, 4>;
SLANG_VECTORS(bool, bool) SLANG_VECTORS(int, int) SLANG_VECTORS(uint, uint) SLANG_VECTORS(float, float)
SLANG_VECTORS(half, half) SLANG_VECTORS(double, double) SLANG_VECTORS(int8_t, int8_t) SLANG_VECTORS(uint8_t, uint8_t)
SLANG_VECTORS(int16_t, int16_t) SLANG_VECTORS(uint16_t, uint16_t) SLANG_VECTORS(int64_t, int64_t)
SLANG_VECTORS(uint64_t, uint64_t)

template <int... I, class T, int N> vec<T, sizeof...(I)> swizzle(const vec<T, N>& from) { return {from[I]...}; }

template <class F, class T, int N, class... Rest> auto each(F apply, const vec<T, N>& first, const Rest&... rest) {
    vec<decltype(apply(first.x, rest.x...)), N> result;
    for (int i = 0; i < N; i++) result[i] = apply(first[i], rest[i]...);
    return result;
}

// Lets a function of scalars take vectors.
#define SLANG_EACH(name) \
    template <class T, int N, class... Rest> auto name(const vec<T, N>& first, const Rest&... rest) { \
        return each([](auto... elements) { return name(elements...); }, first, rest...); \
    }

// A float that does not fit gives the nearest integer that does.
template <Number R, Number T> R convert(T value) {
    if constexpr (Float<T> && Integer<R> && !std::is_same_v<R, bool>) {
        constexpr R low = std::numeric_limits<R>::min(), high = std::numeric_limits<R>::max();
        double wide = value;
        if (std::is_unsigned_v<R> && wide < 0 && wide > -0x1p63) return R(int64_t(wide));
        return wide != wide ? R(0) : wide <= double(low) ? low : wide >= double(high) ? high : R(wide);
    } else if constexpr (std::is_same_v<T, double> && std::is_same_v<R, float>) {
        return std::fabs(value) >= 0x1.ffffffp127 ? std::copysign(INFINITY, value > 0 ? 1.0f : -1.0f) : float(value);
    } else {
        return R(value);
    }
}
template <Number R, class T, int N> vec<R, N> convert(const vec<T, N>& value) {
    return each([](T element) { return convert<R>(element); }, value);
}

template <Number T> T add(T x, T y) { if constexpr (Float<T>) return x + y; else return T(uint64_t(x) + uint64_t(y)); }
template <Number T> T sub(T x, T y) { if constexpr (Float<T>) return x - y; else return T(uint64_t(x) - uint64_t(y)); }
template <Number T> T mul(T x, T y) { if constexpr (Float<T>) return x * y; else return T(uint64_t(x) * uint64_t(y)); }
template <Number T> T neg(T x) { if constexpr (Float<T>) return -x; else return sub(T(0), x); }
template <Number T> T div(T x, T y) {
    if constexpr (Float<T>) return x / y;
    else return y == 0 ? T(-1) : std::is_signed_v<T> && y == T(-1) ? neg(x) : T(x / y);
}
template <Number T> T rem(T x, T y) {
    if constexpr (Float<T>) return T(std::fmod(+x, +y));
    else return y == 0 ? T(-1) : std::is_signed_v<T> && y == T(-1) ? T(0) : T(x % y);
}
template <Integer T, Integer C> T shl(T x, C count) { return T(uint64_t(x) << (uint64_t(count) & (8 * sizeof x - 1))); }
template <Integer T, Integer C> T shr(T x, C count) { return T(x >> (uint64_t(count) & (8 * sizeof x - 1))); }
SLANG_EACH(add) SLANG_EACH(sub) SLANG_EACH(mul) SLANG_EACH(neg) SLANG_EACH(div) SLANG_EACH(rem) SLANG_EACH(shl)
SLANG_EACH(shr)

#define SLANG_OPERATOR(symbol, result) \
    template <class T, int N> auto operator symbol(const vec<T, N>& left, const vec<T, N>& right) { \
        return each([](T x, T y) { return result; }, left, right); \
    }
SLANG_OPERATOR(+, add(x, y)) SLANG_OPERATOR(-, sub(x, y)) SLANG_OPERATOR(*, mul(x, y)) SLANG_OPERATOR(/, div(x, y))
SLANG_OPERATOR(&, T(x & y)) SLANG_OPERATOR(|, T(x | y)) SLANG_OPERATOR(^, T(x ^ y)) SLANG_OPERATOR(&&, x && y)
SLANG_OPERATOR(||, x || y) SLANG_OPERATOR(==, x == y) SLANG_OPERATOR(!=, x != y) SLANG_OPERATOR(<, x < y)
SLANG_OPERATOR(<=, x <= y) SLANG_OPERATOR(>, x > y) SLANG_OPERATOR(>=, x >= y)
template <class T, int N> auto operator-(const vec<T, N>& x) { return neg(x); }
template <class T, int N> auto operator~(const vec<T, N>& x) { return each([](T it) { return T(~it); }, x); }
template <int N> auto operator!(const vec<bool, N>& x) { return each([](bool it) { return !it; }, x); }

template <class T, int N> auto select(const vec<T, N>& if_false, const vec<T, N>& if_true, vec<bool, N> condition) {
    return each([](T no, T yes, bool picks) { return picks ? yes : no; }, if_false, if_true, condition);
}
template <int N> bool any(vec<bool, N> x) { return x[0] || x[1] || x[N - 2] || x[N - 1]; }
template <int N> bool all(vec<bool, N> x) { return !any(!x); }

#define SLANG_MATH(name) \
    template <Float T, class... Rest> T name(T x, Rest... rest) { return T(std::name(+x, +rest...)); } SLANG_EACH(name)
SLANG_MATH(sin) SLANG_MATH(cos) SLANG_MATH(tan) SLANG_MATH(asin) SLANG_MATH(acos) SLANG_MATH(atan) SLANG_MATH(atan2)
SLANG_MATH(sinh) SLANG_MATH(cosh) SLANG_MATH(tanh) SLANG_MATH(asinh) SLANG_MATH(acosh) SLANG_MATH(atanh)
SLANG_MATH(exp) SLANG_MATH(exp2) SLANG_MATH(log) SLANG_MATH(log2) SLANG_MATH(log10) SLANG_MATH(pow) SLANG_MATH(sqrt)
SLANG_MATH(floor) SLANG_MATH(ceil) SLANG_MATH(trunc) SLANG_MATH(rint) SLANG_MATH(fmod) SLANG_MATH(fma)
SLANG_MATH(copysign) SLANG_MATH(ldexp) SLANG_MATH(frexp)

template <Number T> T abs(T x) { if constexpr (Float<T>) return T(std::fabs(+x)); else return x < 0 ? neg(x) : x; }
template <Number T> T min(T x, T y) { return y < x || x != x ? y : x; }
template <Number T> T max(T x, T y) { return y > x || x != x ? y : x; }
template <Float T> bool isnan(T x) { return std::isnan(+x); }
template <Float T> bool isinf(T x) { return std::isinf(+x); }
template <Float T> bool isfinite(T x) { return std::isfinite(+x); }
template <Integer T> uint count_bits(T x) { return uint(std::popcount(uint(x))); }
template <Integer T> uint highest_bit(T x) { return uint(31 - std::countl_zero(uint(x))); }
template <Integer T> uint reverse_bits(T x) {
    uint result = 0;
    for (int i = 0; i < 32; i++) result |= (x >> i & 1) << (31 - i);
    return result;
}
SLANG_EACH(abs) SLANG_EACH(min) SLANG_EACH(max) SLANG_EACH(isnan) SLANG_EACH(isinf) SLANG_EACH(isfinite)
SLANG_EACH(count_bits) SLANG_EACH(highest_bit) SLANG_EACH(reverse_bits)

template <class... T> void print(const char* format, T... values) { std::printf(format, +values..., 0); }
