// Scalars, vectors, matrices and arrays. No vector converts to another without a cast.

struct half {
    ushort bits;
    half() = default;
    constexpr half(float value) : bits(0) {
        uint word = __builtin_bit_cast(uint, value), size = word & 0x7fffffff;
        if (size >= 0x477ff000) bits = size > 0x7f800000 ? 0x7e00 : 0x7c00;
        else if (size >= 0x38800000) bits = (size - 0x38000000 + 0xfff + (size >> 13 & 1)) >> 13;
        else bits = __builtin_bit_cast(uint, __builtin_bit_cast(float, size) + 0.5f) - 0x3f000000;
        bits |= word >> 16 & 0x8000;
    }
    constexpr operator float() const {
        uint size = (bits & 0x7fff) << 13;
        float value = size >= 0x0f800000 ? __builtin_bit_cast(float, size | 0x7f800000) : __builtin_bit_cast(float, size) * 0x1p112f;
        return bits >> 15 ? -value : value;
    }
    constexpr half operator-() const { return -float(*this); }
};

namespace metal {
namespace detail {
template <bool, class T = void> struct Enable {};
template <class T> struct Enable<true, T> { using type = T; };
template <bool holds, class T = int> using If = typename Enable<holds, T>::type;
template <bool, class A, class B> struct Pick { using type = A; };
template <class A, class B> struct Pick<false, A, B> { using type = B; };

template <class T> constexpr char kind_of = __is_same(T, bool) ? 'b' : __is_same(T, half) || __is_same(T, float) ? 'f' : __is_integral(T) ? 'i' : 0;
}  // namespace detail

template <class T, int N> struct vec;
template <class T, int N> struct packed_vec;

namespace detail {
#ifdef __OPENCL_CPP_VERSION__
template <class T> struct Bare { using type = T; };
template <class T> struct Bare<__private T> { using type = T; };
#else
template <class T> struct Bare { using type = T; };
#endif
template <class T> struct Shape { using Scalar = T; static constexpr int count = kind_of<T> ? 1 : 100; };
template <class T, int N> struct Shape<vec<T, N>> { using Scalar = T; static constexpr int count = N; };
template <class T, int N> struct Shape<packed_vec<T, N>> : Shape<vec<T, N>> {};
template <class T> using Scalar = typename Shape<typename Bare<T>::type>::Scalar;
template <class T> constexpr int count = Shape<typename Bare<T>::type>::count;
template <class T, int N> using Vector = typename Pick<N == 1, T, vec<T, N>>::type;

template <class T, int N> struct Elements;
template <class T> struct Elements<T, 2> { T x, y; };
template <class T> struct Elements<T, 3> { T x, y, z; };
template <class T> struct Elements<T, 4> { T x, y, z, w; };

template <class T, int N> struct Indexed : Elements<T, N> {
    constexpr T& operator[](uint i) {
        if constexpr (N > 3) if (i == 3) return this->w;
        if constexpr (N > 2) if (i == 2) return this->z;
        return i ? this->y : this->x;
    }
    constexpr const T& operator[](uint i) const { return const_cast<Indexed&>(*this)[i]; }
    template <int... I> vec<T, sizeof...(I)> pick() const {
        static_assert(((I < N) && ...), "the vector has no such element");
        return vec<T, sizeof...(I)>((*this)[I]...);
    }
    template <int... I, class V> void place(V value) { int from = 0; (((*this)[I] = value[from++]), ...); }
#define METAL_SWIZZLE(name, length, ...) \
    auto get_##name() const { return pick<__VA_ARGS__>(); } \
    void put_##name(vec<T, length> value) { place<__VA_ARGS__>(value); } \
    __declspec(property(get = get_##name, put = put_##name)) vec<T, length> name;
    METAL_SWIZZLES
};

template <class T> constexpr auto part(T value, int i) { if constexpr (count<T> == 1) return value; else return value[i]; }
}  // namespace detail

template <class T, int N> struct alignas(sizeof(T) * (N == 3 ? 4 : N)) vec : detail::Indexed<T, N> {
    vec() = default;
    template <class S, detail::If<detail::count<S> == 1> = 0>
    constexpr vec(S all) : detail::Indexed<T, N>{} { for (int i = 0; i < N; i++) (*this)[i] = T(all); }
    constexpr vec(packed_vec<T, N> from) : detail::Indexed<T, N>(from) {}
    template <class U> constexpr explicit vec(vec<U, N> from) : detail::Indexed<T, N>{} { fill(0, from); }
    template <class... Parts, detail::If<(sizeof...(Parts) > 1 && (detail::count<Parts> + ...) == N)> = 0>
    constexpr vec(Parts... parts) : detail::Indexed<T, N>{} { int at = 0; ((at = fill(at, parts)), ...); }
    template <class P> constexpr int fill(int at, P from) {
        for (int i = 0; i < detail::count<P>; i++) (*this)[at++] = T(detail::part(from, i));
        return at;
    }
#define METAL_BINARY(op, R) \
    friend vec<R, N> operator op(vec a, vec b) { vec<R, N> r; for (int i = 0; i < N; i++) r[i] = R(a[i] op b[i]); return r; }
    METAL_BINARY(+, T) METAL_BINARY(-, T) METAL_BINARY(*, T) METAL_BINARY(/, T) METAL_BINARY(%, T) METAL_BINARY(&, T)
    METAL_BINARY(|, T) METAL_BINARY(^, T) METAL_BINARY(&&, bool) METAL_BINARY(||, bool) METAL_BINARY(==, bool)
    METAL_BINARY(!=, bool) METAL_BINARY(<, bool) METAL_BINARY(<=, bool) METAL_BINARY(>, bool) METAL_BINARY(>=, bool)
#define METAL_SHIFT(op) \
    template <class C, detail::If<detail::count<C> == 1 || detail::count<C> == N> = 0> \
    friend vec operator op(vec a, C b) { for (int i = 0; i < N; i++) a[i] = T(a[i] op detail::part(b, i)); return a; }
#define METAL_UPDATE(op) vec& operator op##=(vec b) { return *this = *this op b; }
    METAL_UPDATE(+) METAL_UPDATE(-) METAL_UPDATE(*) METAL_UPDATE(/)
    METAL_SHIFT(<<) METAL_SHIFT(>>)
#define METAL_UNARY(op, R) friend vec<R, N> operator op(vec a) { vec<R, N> r; for (int i = 0; i < N; i++) r[i] = R(op a[i]); return r; }
    METAL_UNARY(-, T) METAL_UNARY(~, T) METAL_UNARY(!, bool)
};

template <class T, int N> struct packed_vec : detail::Indexed<T, N> {
    packed_vec() = default;
    constexpr packed_vec(vec<T, N> from) : detail::Indexed<T, N>(from) {}
    template <class... Parts, detail::If<(sizeof...(Parts) > 1)> = 0> constexpr packed_vec(Parts... parts) : packed_vec(vec<T, N>(parts...)) {}
};

template <class T, int C, int R = C> struct matrix {
    static_assert(detail::kind_of<T> == 'f' && C > 1 && R > 1, "Metal has only matrices of floats");
    vec<T, R> columns[C];
    matrix() = default;
    constexpr explicit matrix(T diagonal) : columns{} { for (int i = 0; i < C && i < R; i++) columns[i][i] = diagonal; }
    template <class U> explicit matrix(matrix<U, C, R> from) { for (int i = 0; i < C; i++) columns[i] = vec<T, R>(from[i]); }
    template <class... V, detail::If<sizeof...(V) == C> = 0> constexpr matrix(V... parts) : columns{parts...} {}
    template <class... S, detail::If<sizeof...(S) == C * R> = 0> constexpr matrix(S... parts) : columns{} {
        int at = 0;
        ((columns[at / R][at % R] = T(parts), at++), ...);
    }
    constexpr vec<T, R>& operator[](uint i)& { return columns[i]; }
    constexpr const vec<T, R>& operator[](uint i) const& { return columns[i]; }
    constexpr vec<T, R> operator[](uint i) && { return columns[i]; }
#ifdef __OPENCL_CPP_VERSION__
    thread vec<T, R>& operator[](uint i) thread& { return columns[i]; }
#endif
    friend matrix operator+(matrix a, matrix b) { for (int i = 0; i < C; i++) a[i] = a[i] + b[i]; return a; }
    friend matrix operator-(matrix a, matrix b) { for (int i = 0; i < C; i++) a[i] = a[i] - b[i]; return a; }
    friend matrix operator*(matrix a, T b) { for (int i = 0; i < C; i++) a[i] = a[i] * b; return a; }
    friend matrix operator*(T a, matrix b) { return b * a; }
    friend matrix operator/(matrix a, T b) { for (int i = 0; i < C; i++) a[i] = a[i] / b; return a; }
    friend vec<T, R> operator*(matrix m, vec<T, C> v) {
        vec<T, R> sum(0);
        for (int i = 0; i < C; i++) sum = sum + m[i] * v[i];
        return sum;
    }
    friend vec<T, C> operator*(vec<T, R> v, matrix m) { return transpose(m) * v; }
    template <int K> friend matrix<T, K, R> operator*(matrix a, matrix<T, K, C> b) {
        matrix<T, K, R> product;
        for (int i = 0; i < K; i++) product[i] = a * b[i];
        return product;
    }
    friend matrix<T, R, C> transpose(matrix m) {
        matrix<T, R, C> result;
        for (int i = 0; i < C * R; i++) result[i % R][i / R] = m[i / R][i % R];
        return result;
    }
};

template <class T, size_t N> struct array {
    static_assert(N > 0, "an array needs elements");
    T elements[N];
    constexpr T& operator[](size_t i)& { return elements[i]; }
    constexpr const T& operator[](size_t i) const& { return elements[i]; }
    constexpr T operator[](size_t i) && { return elements[i]; }
#ifdef __OPENCL_CPP_VERSION__
    thread T& operator[](size_t i) thread& { return elements[i]; }
    const thread T& operator[](size_t i) const thread& { return elements[i]; }
    threadgroup T& operator[](size_t i) threadgroup& { return elements[i]; }
#endif
};

#define METAL_VECTORS(T, name) \
    using name##2 = vec<T, 2>; using name##3 = vec<T, 3>; using name##4 = vec<T, 4>; \
    using packed_##name##2 = packed_vec<T, 2>; using packed_##name##3 = packed_vec<T, 3>; using packed_##name##4 = packed_vec<T, 4>;
METAL_VECTORS(bool, bool) METAL_VECTORS(char, char) METAL_VECTORS(uchar, uchar) METAL_VECTORS(short, short)
METAL_VECTORS(ushort, ushort) METAL_VECTORS(int, int) METAL_VECTORS(uint, uint) METAL_VECTORS(long, long)
METAL_VECTORS(ulong, ulong) METAL_VECTORS(half, half) METAL_VECTORS(float, float)
#define METAL_MATRICES(C, R) using float##C##x##R = matrix<float, C, R>; using half##C##x##R = matrix<half, C, R>;
METAL_MATRICES(2, 2) METAL_MATRICES(2, 3) METAL_MATRICES(2, 4) METAL_MATRICES(3, 2) METAL_MATRICES(3, 3)
METAL_MATRICES(3, 4) METAL_MATRICES(4, 2) METAL_MATRICES(4, 3) METAL_MATRICES(4, 4)
}  // namespace metal

#define METAL_HALF_OPERATOR(op) \
    template <class H, metal::detail::If<__is_same(metal::detail::Scalar<H>, half) && metal::detail::count<H> == 1> = 0> \
    constexpr half operator op(H a, H b) { return float(a) op float(b); }
METAL_HALF_OPERATOR(+) METAL_HALF_OPERATOR(-) METAL_HALF_OPERATOR(*) METAL_HALF_OPERATOR(/)

template <class R, class T> R as_type(T value) {
    static_assert(sizeof(R) == sizeof(T), "as_type needs types of one size");
    return __builtin_bit_cast(R, value);
}
