// Mathematics, atomics, barriers and SIMD-group functions.

extern "C" void metal_wait_for_threadgroup();

namespace metal {
namespace detail {
template <class T, char... kinds> using Of = If<count<T> <= 4 && ((kind_of<Scalar<T>> == kinds) || ...)>;
// A later argument has the type of the first, except that a scalar stands for a vector.
template <class T, class... Rest> using Alike = If<((__is_same(T, Rest) || (count<T> > 1 && count<Rest> == 1)) && ...)>;

template <class R, class T, class F> Vector<R, count<T>> each(F element) {
    Vector<R, count<T>> result;
    if constexpr (count<T> == 1) result = R(element(0));
    else for (int i = 0; i < count<T>; i++) result[i] = R(element(i));
    return result;
}
}  // namespace detail

#define METAL_BODY(R, value) { \
    using S = detail::Scalar<T>; \
    return detail::each<R, T>([&](int i) { S x = detail::part(a, i), y = detail::part(b, i), z = detail::part(c, i); return value; }); \
}
#define METAL_1(name, R, value, ...) \
    template <class T, detail::Of<T, __VA_ARGS__> = 0> auto name(T a) { T b = a, c = a; METAL_BODY(R, value) }
#define METAL_2(name, value, ...) \
    template <class T, class U, detail::Of<T, __VA_ARGS__> = 0, detail::Alike<T, U> = 0> T name(T a, U b) { T c = a; METAL_BODY(S, value) }
#define METAL_3(name, value, ...) \
    template <class T, class U, class V, detail::Of<T, __VA_ARGS__> = 0, detail::Alike<T, U, V> = 0> T name(T a, U b, V c) METAL_BODY(S, value)
#define METAL_C(name) METAL_1(name, S, __builtin_##name##f(x), 'f')
#define METAL_C2(name) METAL_2(name, __builtin_##name##f(x, y), 'f')
METAL_C(sin) METAL_C(cos) METAL_C(tan) METAL_C(asin) METAL_C(acos) METAL_C(atan) METAL_C(sinh) METAL_C(cosh) METAL_C(tanh)
METAL_C(asinh) METAL_C(acosh) METAL_C(atanh) METAL_C(exp) METAL_C(exp2) METAL_C(log) METAL_C(log2) METAL_C(log10)
METAL_C(sqrt) METAL_C(floor) METAL_C(ceil) METAL_C(trunc) METAL_C(rint) METAL_C(round) METAL_C(fabs)
METAL_C2(atan2) METAL_C2(pow) METAL_C2(fmod) METAL_C2(copysign) METAL_C2(fmin) METAL_C2(fmax) METAL_C2(fdim) METAL_C2(nextafter)
METAL_1(sinpi, S, __builtin_sinf(x * 3.14159265f), 'f') METAL_1(cospi, S, __builtin_cosf(x * 3.14159265f), 'f')
METAL_1(tanpi, S, __builtin_tanf(x * 3.14159265f), 'f') METAL_1(exp10, S, __builtin_powf(10, x), 'f')
METAL_1(rsqrt, S, 1 / __builtin_sqrtf(x), 'f') METAL_1(fract, S, x - __builtin_floorf(x), 'f')
METAL_1(saturate, S, __builtin_fminf(__builtin_fmaxf(x, 0), 1), 'f') METAL_1(sign, S, (x > 0) - (x < 0), 'f')
METAL_1(abs, S, x < 0 ? S(-x) : S(x + 0), 'f', 'i') METAL_1(isnan, bool, x != x, 'f')
METAL_1(isinf, bool, __builtin_isinf(float(x)), 'f') METAL_1(isfinite, bool, __builtin_isfinite(float(x)), 'f')
METAL_1(dfdx, S, 0, 'f') METAL_1(dfdy, S, 0, 'f') METAL_1(fwidth, S, 0, 'f')
METAL_1(popcount, S, __builtin_popcountl(ulong(x) << (64 - 8 * sizeof x)), 'i')
METAL_1(clz, S, x ? __builtin_clzl(ulong(x) << (64 - 8 * sizeof x)) : int(8 * sizeof x), 'i')
METAL_1(ctz, S, x ? __builtin_ctzl(x) : int(8 * sizeof x), 'i')
METAL_1(reverse_bits, S, __builtin_bitreverse64(x) >> (64 - 8 * sizeof x), 'i')
METAL_2(min, y < x || x != x ? y : x, 'f', 'i') METAL_2(max, y > x || x != x ? y : x, 'f', 'i')
METAL_2(divide, x / y, 'f') METAL_2(powr, __builtin_powf(x, y), 'f') METAL_2(step, y < x ? 0 : 1, 'f')
METAL_3(clamp, min(max(x, y), z), 'f', 'i') METAL_3(fma, __builtin_fmaf(x, y, z), 'f') METAL_3(mix, x + (y - x) * z, 'f')
METAL_3(min3, min(x, min(y, z)), 'f', 'i') METAL_3(max3, max(x, max(y, z)), 'f', 'i')
METAL_3(median3, max(min(x, y), min(max(x, y), z)), 'f', 'i')
METAL_3(fmin3, min3(x, y, z), 'f') METAL_3(fmax3, max3(x, y, z), 'f') METAL_3(fmedian3, median3(x, y, z), 'f')
METAL_3(smoothstep, (z = saturate(S((z - x) / (y - x))), z * z * (3 - 2 * z)), 'f')

namespace precise {
#define METAL_PRECISE(name) \
    template <class T, class... U, detail::If<__is_same(detail::Scalar<T>, float)> = 0> T name(T x, U... y) { return metal::name(x, y...); }
METAL_PRECISE(sinh) METAL_PRECISE(cosh) METAL_PRECISE(tanh) METAL_PRECISE(atan2)
}  // namespace precise

template <class T, detail::Of<T, 'f'> = 0> T ldexp(T x, detail::Vector<int, detail::count<T>> k) {
    return detail::each<detail::Scalar<T>, T>([&](int i) { return __builtin_ldexpf(detail::part(x, i), detail::part(k, i)); });
}
template <class T, detail::Of<T, 'f'> = 0> T frexp(T x, thread detail::Vector<int, detail::count<T>>& exponent);
template <class T, detail::Of<T, 'f'> = 0> T modf(T x, thread detail::Vector<detail::Scalar<T>, detail::count<T>>& whole);
template <class T, detail::Of<T, 'f'> = 0> T sincos(T x, thread detail::Vector<detail::Scalar<T>, detail::count<T>>& cosine);
template <class T, detail::Of<T, 'i'> = 0> T extract_bits(T x, uint offset, uint bits) {
    uint spare = 8 * sizeof(detail::Scalar<T>) - bits;
    return bits ? T(T(x << (spare - offset)) >> spare) : T(0);
}
template <class T, detail::Of<T, 'i'> = 0> T insert_bits(T base, T insert, uint offset, uint bits) {
    T mask = T((bits < 64 ? (1ul << bits) - 1 : ~0ul) << offset);
    return (base & T(~mask)) | (T(insert << offset) & mask);
}
template <class T, detail::Of<T, 'f', 'i', 'b'> = 0> T select(T a, T b, detail::Vector<bool, detail::count<T>> c) {
    return detail::each<detail::Scalar<T>, T>([&](int i) { return detail::part(detail::part(c, i) ? b : a, i); });
}
template <class T, detail::Of<T, 'b'> = 0> bool any(T x) {
    for (int i = 0; i < detail::count<T>; i++) if (detail::part(x, i)) return true;
    return false;
}
template <class T, detail::Of<T, 'b'> = 0> bool all(T x) { return !any(!x); }

#define METAL_GEOMETRIC template <class T, int N, detail::Of<T, 'f'> = 0, class V = vec<T, N>>
METAL_GEOMETRIC T dot(vec<T, N> a, vec<T, N> b) { T sum = 0; for (int i = 0; i < N; i++) sum = sum + a[i] * b[i]; return sum; }
METAL_GEOMETRIC T length(vec<T, N> a) { return sqrt(dot(a, a)); }
METAL_GEOMETRIC T distance(vec<T, N> a, vec<T, N> b) { return length(a - b); }
METAL_GEOMETRIC V normalize(vec<T, N> a) { return a / length(a); }
METAL_GEOMETRIC V reflect(vec<T, N> i, vec<T, N> n) { return i - n * (2 * dot(n, i)); }
METAL_GEOMETRIC V faceforward(vec<T, N> n, vec<T, N> i, vec<T, N> reference) { return dot(reference, i) < 0 ? n : -n; }
METAL_GEOMETRIC V refract(vec<T, N> i, vec<T, N> n, detail::Scalar<T> eta) {
    float cosine = dot(n, i), k = 1 - eta * eta * (1 - cosine * cosine);
    return k < 0 ? V(0) : i * eta - n * (eta * cosine + sqrt(k));
}
template <class T, detail::Of<T, 'f'> = 0> vec<T, 3> cross(vec<T, 3> a, vec<T, 3> b) {
    return vec<T, 3>(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
template <class T, int N> T determinant(matrix<T, N, N> m) {
    if constexpr (N == 2) return m[0][0] * m[1][1] - m[0][1] * m[1][0];
    else {
        float sum = 0;
        for (int skipped = 0; skipped < N; skipped++) {
            matrix<T, N - 1> rest;
            for (int c = 1; c < N; c++) for (int r = 0; r < N - 1; r++) rest[c - 1][r] = m[c][r + (r >= skipped)];
            sum += (skipped % 2 ? -1 : 1) * m[0][skipped] * determinant(rest);
        }
        return sum;
    }
}

#define METAL_PACKING(name, N, S, low, scale) \
    inline uint pack_float_to_##name(vec<float, N> v) { return as_type<uint>(vec<S, N>(rint(clamp(v, low, 1) * scale))); } \
    inline vec<float, N> unpack_##name##_to_float(uint bits) { return max(vec<float, N>(as_type<vec<S, N>>(bits)) / scale, low); }
METAL_PACKING(unorm4x8, 4, uchar, 0, 255) METAL_PACKING(snorm4x8, 4, char, -1, 127)
METAL_PACKING(unorm2x16, 2, ushort, 0, 65535) METAL_PACKING(snorm2x16, 2, short, -1, 32767)

enum memory_order { memory_order_relaxed, memory_order_seq_cst };
enum class mem_flags { mem_none = 0, mem_device = 1, mem_threadgroup = 2, mem_texture = 4, mem_threadgroup_imageblock = 8, mem_object_data = 16 };
constexpr mem_flags operator|(mem_flags a, mem_flags b) { return mem_flags(int(a) | int(b)); }
inline void threadgroup_barrier(mem_flags) { metal_wait_for_threadgroup(); }
inline void simdgroup_barrier(mem_flags) {}
#if __METAL_VERSION__ >= 320
inline void atomic_thread_fence(mem_flags, memory_order) {}
#endif

// Threads run one at a time between barriers, so these need no more than plain operations.
template <class T> struct atomic {
    T value;
    atomic() = default;
    atomic(const atomic&) = delete;
    void operator=(const atomic&) = delete;
};
using atomic_int = atomic<int>;
using atomic_uint = atomic<uint>;
using atomic_float = atomic<float>;
using atomic_ulong = atomic<ulong>;
#define METAL_FETCH(space, name, result, ...) \
    template <class T, detail::Of<T, __VA_ARGS__> = 0, detail::If<sizeof(T) == 4> = 0> \
    T atomic_##name##_explicit(space atomic<T>* p, detail::Scalar<T> y, memory_order) { T x = p->value; p->value = result; return x; }
#define METAL_ATOMICS(space) \
    METAL_FETCH(space, exchange, y, 'i', 'f') METAL_FETCH(space, fetch_add, x + y, 'i', 'f') \
    METAL_FETCH(space, fetch_sub, x - y, 'i', 'f') METAL_FETCH(space, fetch_min, min(x, y), 'i') \
    METAL_FETCH(space, fetch_max, max(x, y), 'i') METAL_FETCH(space, fetch_and, x & y, 'i') \
    METAL_FETCH(space, fetch_or, x | y, 'i') METAL_FETCH(space, fetch_xor, x ^ y, 'i') \
    template <class T> T atomic_load_explicit(const space atomic<T>* p, memory_order) { return p->value; } \
    template <class T> void atomic_store_explicit(space atomic<T>* p, detail::Scalar<T> y, memory_order) { p->value = y; } \
    template <class T> bool atomic_compare_exchange_weak_explicit( \
        space atomic<T>* p, thread detail::Scalar<T>* expected, detail::Scalar<T> y, memory_order, memory_order) { \
        bool is_equal = as_type<uint>(T(p->value)) == as_type<uint>(T(*expected)); \
        if (is_equal) p->value = y; else *expected = p->value; \
        return is_equal; \
    }
METAL_SHARED_SPACES(METAL_ATOMICS)
#ifdef __OPENCL_CPP_VERSION__
// An atomic float can be only in a device's memory.
#define METAL_NOT_SHARED(name, ...) void atomic_##name##_explicit(threadgroup atomic_float*, ##__VA_ARGS__, memory_order) = delete;
METAL_NOT_SHARED(load) METAL_NOT_SHARED(store, float) METAL_NOT_SHARED(exchange, float)
METAL_NOT_SHARED(fetch_add, float) METAL_NOT_SHARED(fetch_sub, float)
#endif
inline void atomic_min_explicit(device atomic_ulong* p, ulong y, memory_order) { p->value = min(ulong(p->value), y); }
inline void atomic_max_explicit(device atomic_ulong* p, ulong y, memory_order) { p->value = max(ulong(p->value), y); }

struct simd_vote {
    using vote_t = ulong;
    ulong bits;
    explicit operator ulong() const { return bits; }
};
inline simd_vote simd_ballot(bool x) { return {x}; }
inline bool simd_all(bool x) { return x; }
inline bool simd_any(bool x) { return x; }
inline bool quad_all(bool x) { return x; }
inline bool quad_any(bool x) { return x; }
inline bool simd_is_first() { return true; }
bool simd_is_helper_thread();
#define METAL_SIMD(name, params, result, ...) \
    template <class T, detail::Of<T, __VA_ARGS__> = 0, detail::If<sizeof(detail::Scalar<T>) < 8> = 0> T name params { return result; }
METAL_SIMD(simd_sum, (T x), x, 'f', 'i') METAL_SIMD(simd_product, (T x), x, 'f', 'i') METAL_SIMD(simd_min, (T x), x, 'f', 'i')
METAL_SIMD(simd_max, (T x), x, 'f', 'i') METAL_SIMD(simd_and, (T x), x, 'i') METAL_SIMD(simd_or, (T x), x, 'i')
METAL_SIMD(simd_xor, (T x), x, 'i') METAL_SIMD(simd_broadcast_first, (T x), x, 'f', 'i')
METAL_SIMD(simd_prefix_exclusive_sum, (T), T(0), 'f', 'i') METAL_SIMD(simd_prefix_exclusive_product, (T), T(1), 'f', 'i')
METAL_SIMD(simd_shuffle, (T x, ushort), x, 'f', 'i') METAL_SIMD(simd_broadcast, (T x, ushort), x, 'f', 'i')
METAL_SIMD(quad_shuffle, (T x, ushort), x, 'f', 'i') METAL_SIMD(quad_shuffle_xor, (T x, ushort), x, 'f', 'i')
}  // namespace metal
