// Textures and samplers: declared only, since no kernel that has them is run.

namespace metal {
enum class access { sample, read, write, read_write };
enum memory_coherence {
    memory_coherence_threadgroup,
#if __METAL_VERSION__ >= 320
    memory_coherence_device,
#endif
};
enum class component { x, y, z, w };
struct sampler { ulong handle; };
struct bias { explicit bias(float); };
struct level { explicit level(float); };
struct min_lod_clamp { explicit min_lod_clamp(float); };
struct gradient2d { gradient2d(float2, float2); };
struct gradient3d { gradient3d(float3, float3); };
struct gradientcube { gradientcube(float3, float3); };

namespace detail {
enum Form { Line, Plane, Volume, Cube, Samples, Linear };

// `Layer` is `uint` for an array of layers, and otherwise empty.
template <class T, access A, Form F, bool is_depth, class... Layer> struct Texture {
    static_assert(kind_of<T> && !__is_same(T, bool) && (sizeof(T) == 2 || sizeof(T) == 4 || __is_same(T, ulong)), "no such texel");
    static_assert(F != Samples || A == access::read, "a multisampled texture can only be read");
    static constexpr int dimensions = F == Line || F == Linear ? 1 : F == Volume || F == Cube ? 3 : 2;
    static constexpr bool has_levels = F == Plane || F == Volume || F == Cube;
    using Texel = Vector<T, is_depth ? 1 : 4>;
    using Position = Vector<float, dimensions>;
    using Index = Vector<uint, F == Cube ? 2 : dimensions>;
    using Offset = Vector<int, dimensions>;
    using Gradient = typename Pick<F == Plane, gradient2d, typename Pick<F == Volume, gradient3d, gradientcube>::type>::type;
    ulong handle;

#define METAL_WHEN(condition) template <int Z = 0, If<Z == 0 && (condition)> = 0>
#define METAL_SAMPLE(condition, ...) \
    METAL_WHEN(A == access::sample && F != Linear && (condition)) Texel sample(sampler, Position, Layer..., ##__VA_ARGS__) const; \
    METAL_WHEN(A == access::sample && is_depth && (condition)) T sample_compare(sampler, Position, Layer..., float, ##__VA_ARGS__) const;
#define METAL_SAMPLE_WITH(...) METAL_SAMPLE(has_levels, __VA_ARGS__) METAL_SAMPLE(F == Plane || F == Volume, __VA_ARGS__, Offset)
    METAL_SAMPLE(true) METAL_SAMPLE(F == Plane || F == Volume, Offset)
    METAL_SAMPLE_WITH(bias) METAL_SAMPLE_WITH(level) METAL_SAMPLE_WITH(Gradient) METAL_SAMPLE_WITH(min_lod_clamp)
    METAL_SAMPLE_WITH(bias, min_lod_clamp) METAL_SAMPLE_WITH(Gradient, min_lod_clamp)
#define METAL_GATHER(form, ...) \
    METAL_WHEN(A == access::sample && F == form) vec<T, 4> gather(sampler, Position, Layer..., ##__VA_ARGS__) const; \
    METAL_WHEN(A == access::sample && F == form && !is_depth) vec<T, 4> gather(sampler, Position, Layer..., ##__VA_ARGS__, component) const; \
    METAL_WHEN(A == access::sample && F == form && is_depth) vec<T, 4> gather_compare(sampler, Position, Layer..., float, ##__VA_ARGS__) const;
    METAL_GATHER(Plane, Offset) METAL_GATHER(Cube)
    METAL_WHEN(A != access::write && F != Cube && F != Samples) Texel read(Index, Layer...) const;
    METAL_WHEN(A != access::write && F != Cube && F != Linear) Texel read(Index, Layer..., uint level_or_sample) const;
    METAL_WHEN(A >= access::write && F != Cube) void write(Texel, Index, Layer..., uint level = 0) const;
    METAL_WHEN(F != Samples && F != Linear) uint get_width(uint level) const;
    METAL_WHEN(has_levels) uint get_height(uint level) const;
    METAL_WHEN(A == access::read_write) void fence();
    uint get_width() const;
    METAL_WHEN(dimensions > 1) uint get_height() const;
    METAL_WHEN(F == Volume) uint get_depth(uint level = 0) const;
    METAL_WHEN(sizeof...(Layer)) uint get_array_size() const;
    METAL_WHEN(F != Samples && F != Linear) uint get_num_mip_levels() const;
    METAL_WHEN(F == Samples) uint get_num_samples() const;
    METAL_WHEN(has_levels) float calculate_clamped_lod(sampler, Position) const;
    METAL_WHEN(has_levels) float calculate_unclamped_lod(sampler, Position) const;
#define METAL_TEXEL_ATOMIC(R, name, ...) \
    METAL_WHEN(A == access::read_write && kind_of<T> == 'i' && __METAL_VERSION__ >= (F == Cube ? 400 : 310)) R atomic_##name(Index, Layer..., ##__VA_ARGS__) const;
    METAL_TEXEL_ATOMIC(Texel, load) METAL_TEXEL_ATOMIC(void, store, Texel) METAL_TEXEL_ATOMIC(Texel, exchange, Texel)
    METAL_TEXEL_ATOMIC(bool, compare_exchange_weak, thread Texel*, Texel) METAL_TEXEL_ATOMIC(Texel, fetch_add, Texel)
    METAL_TEXEL_ATOMIC(Texel, fetch_sub, Texel) METAL_TEXEL_ATOMIC(Texel, fetch_min, Texel) METAL_TEXEL_ATOMIC(Texel, fetch_max, Texel)
    METAL_TEXEL_ATOMIC(Texel, fetch_and, Texel) METAL_TEXEL_ATOMIC(Texel, fetch_or, Texel) METAL_TEXEL_ATOMIC(Texel, fetch_xor, Texel)
    METAL_TEXEL_ATOMIC(void, min, Texel) METAL_TEXEL_ATOMIC(void, max, Texel)
};
}  // namespace detail

#define METAL_TEXTURE(name, usual, form, ...) \
    template <class T, access A = access::usual, memory_coherence = memory_coherence_threadgroup> \
    struct name : detail::Texture<T, A, detail::form, __VA_ARGS__> {};
METAL_TEXTURE(texture1d, sample, Line, false) METAL_TEXTURE(texture1d_array, sample, Line, false, uint)
METAL_TEXTURE(texture2d, sample, Plane, false) METAL_TEXTURE(texture2d_array, sample, Plane, false, uint)
METAL_TEXTURE(texturecube, sample, Cube, false) METAL_TEXTURE(texturecube_array, sample, Cube, false, uint)
METAL_TEXTURE(texture2d_ms, read, Samples, false) METAL_TEXTURE(texture2d_ms_array, read, Samples, false, uint)
METAL_TEXTURE(depth2d, sample, Plane, true) METAL_TEXTURE(depth2d_array, sample, Plane, true, uint)
METAL_TEXTURE(depthcube, sample, Cube, true) METAL_TEXTURE(depthcube_array, sample, Cube, true, uint)
METAL_TEXTURE(depth2d_ms, read, Samples, true) METAL_TEXTURE(depth2d_ms_array, read, Samples, true, uint)
METAL_TEXTURE(texture3d, sample, Volume, false) METAL_TEXTURE(texture_buffer, read, Linear, false)
}  // namespace metal
