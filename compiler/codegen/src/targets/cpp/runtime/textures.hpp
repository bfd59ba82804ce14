// Images in memory: `channels` 32-bit values a texel, by x, y, z, layer and level.

template <Number T> vec<T, 3> widen(T x) { return {x, T(0), T(0)}; }
template <class T> vec<T, 3> widen(vec<T, 2> v) { return {v.x, v.y, T(0)}; }
template <class T> vec<T, 3> widen(vec<T, 3> v) { return v; }

// Where to sample. A cube's direction has become a face, which counts as a layer, and a place on it.
struct Spot {
    int dimensions;
    float3 position;
    int layer;
    bool on_cube = false;
};

inline Spot on_cube(float3 v, int layer) {
    // A direction of zero gives the middle of a face.
    float3 size = max(abs(v), float3(std::numeric_limits<float>::min()));
    int axis = size.z >= size.x && size.z >= size.y ? 2 : size.y >= size.x ? 1 : 0;
    float sign = v[axis] < 0 ? -1.0f : 1.0f;
    float s = axis == 0 ? -sign * v.z : axis == 1 ? v.x : sign * v.x, t = axis == 1 ? sign * v.z : -v.y;
    return {2, {s / size[axis] / 2 + 0.5f, t / size[axis] / 2 + 0.5f, 0.0f}, add(mul(layer, 6), axis * 2 + (sign < 0)), true};
}

struct Texture {
    Binding image;

    Sampler sampler() const { return {image.linear, image.address, image.compare}; }

    uint3 size(uint level) const {
        return each([=](uint side) { return max(shr(side, min(level, 31u)), 1u); }, uint3(image.width, image.height, image.depth));
    }

    template <class T> T* texel(int3 position, int layer, int level, Source where) const {
        size_t index = 0;
        for (uint earlier = 0; earlier < checked(level, image.levels, where); earlier++) {
            index += size_t(size(earlier).x) * size(earlier).y * size(earlier).z * image.layers;
        }
        size_t within = checked(layer, image.layers, where);
        for (int axis = 2; axis >= 0; axis--) within = within * size(level)[axis] + checked(position[axis], size(level)[axis], where);
        size_t length = image.channels ? image.size / sizeof(T) / image.channels : 0;
        return static_cast<T*>(image.data) + checked(int64_t(index + within), length, where) * image.channels;
    }

    template <class T> vec<T, 4> load(int3 position, int layer, int level, Source where) const {
        vec<T, 4> result(T(0), T(0), T(0), T(1));
        const T* channels = texel<T>(position, layer, level, where);
        for (uint i = 0; i < min(image.channels, 4u); i++) result[i] = shared_read(channels[i]);
        return result;
    }

    template <class T> void store(int3 position, int layer, vec<T, 4> value, Source where) const {
        T* channels = texel<T>(position, layer, 0, where);
        for (uint i = 0; i < min(image.channels, 4u); i++) shared_write(channels[i], value[i]);
    }

    float level_for(float3 across, float3 down) const {
        float3 x = across * convert<float>(size(0)), y = down * convert<float>(size(0));
        return log2(max(x.x * x.x + x.y * x.y + x.z * x.z, y.x * y.x + y.y * y.y + y.z * y.z)) / 2;
    }

    // `reference` is what to compare with, if anything.
    template <class T> vec<T, 4> sample(Sampler s, Spot spot, float level, int3 offset, std::optional<float> reference, Source where) const {
        level = min(max(level, 0.0f), float(max(image.levels, 1u) - 1));
        if constexpr (Float<T>) {
            if (s.linear) {
                float4 sum(0.0f);
                for (int corner = 0; corner < 2 << spot.dimensions; corner++) {
                    int mip = int(level) + (corner & 1);
                    float weight = 1 - abs(level - float(mip));
                    float3 exact = spot.position * convert<float>(size(mip)) - float3(0.5f), near = floor(exact);
                    for (int axis = 0; axis < spot.dimensions; axis++) {
                        near[axis] += float(corner >> (axis + 1) & 1);
                        weight *= 1 - abs(exact[axis] - near[axis]);
                    }
                    if (weight > 0) sum = sum + float4(weight) * fetch<T>(s, spot, convert<int>(near) + offset, mip, reference, where);
                }
                return sum;
            }
        }
        int mip = int(ceil(level + 0.5f)) - 1;
        return fetch<T>(s, spot, convert<int>(floor(spot.position * convert<float>(size(mip)))) + offset, mip, reference, where);
    }

    template <class T> vec<T, 4> gather(Sampler s, Spot spot, int channel, int3 offset, std::optional<float> reference, Source where) const {
        int3 first = convert<int>(floor(spot.position * convert<float>(size(0)) - float3(0.5f))) + offset;
        auto corner = [&](int x, int y) { return fetch<T>(s, spot, first + int3(x, y, 0), 0, reference, where)[channel]; };
        return {corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)};
    }

    template <class T> vec<T, 4> fetch(Sampler s, Spot spot, int3 position, int level, std::optional<float> reference, Source where) const {
        enum { Repeat, Clamp, Mirror };
        for (int axis = 0; axis < 3; axis++) {
            int64_t side = size(level)[axis], i = position[axis], period = s.address == Mirror ? 2 * side : side;
            i = s.address == Clamp || spot.on_cube ? min(max(i, int64_t(0)), side - 1) : (i % period + period) % period;
            position[axis] = axis < spot.dimensions ? int(i < side ? i : period - 1 - i) : 0;
        }
        vec<T, 4> value = load<T>(position, min(max(spot.layer, 0), sub(int(image.layers), 1)), level, where);
        if (!reference) return value;
        // Vulkan numbers its comparisons by these three bits.
        uint outcome = *reference < float(value.x) ? 1 : *reference == float(value.x) ? 2 : 4;
        return vec<T, 4>(T((s.compare & outcome) != 0));
    }
};

inline void attach(Texture& texture, Binding from) { texture.image = from; }
