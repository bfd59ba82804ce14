// What the host binds, and checked ways to reach it.

struct Binding {
    uint32_t space, index, element, channels;
    void* data;
    size_t size;
    uint32_t width, height, depth, layers, levels, linear, address, compare;
};

struct Fault {
    const char* message;
    const char* file;
    uint32_t line;
};

// A line of the shader's source.
struct Source {
    const char* file;
    uint32_t line;
};

[[noreturn]] inline void fail(const char* message, Source at) { throw Fault{message, at.file, at.line}; }

struct Bindings {
    const Binding* items;
    size_t count;
    Binding find(uint space, uint index, uint element) const {
        for (size_t i = 0; i < count; i++) {
            if (items[i].space == space && items[i].index == index && items[i].element == element) return items[i];
        }
        return Binding{};
    }
};

// Those of the call that this thread is running.
thread_local Bindings bound;

template <class F> bool guard(const Binding* bindings, size_t count, Fault* fault, F run) {
    bound = Bindings{bindings, count};
    try {
        run();
        return true;
    } catch (const Fault& thrown) {
        *fault = thrown;
    } catch (const std::bad_alloc&) {
        *fault = Fault{"out of memory", "", 0};
    }
    return false;
}

template <class T, size_t N> struct array {
    T elements[N];
    T& operator[](size_t i) { return elements[i]; }
    const T& operator[](size_t i) const { return elements[i]; }
};

// An array whose length is a specialization constant.
template <class T, int64_t (*Length)()> struct Sized {
    struct Element { T value; };
    std::vector<Element> elements = std::vector<Element>(uint32_t(max(Length(), int64_t(1))));
    T& operator[](size_t i) const { return const_cast<T&>(elements[i].value); }
};

template <class T> struct Buffer {
    T* data;
    size_t size;
    uint length() const { return uint(size / sizeof(T)); }
};

// An array that runs to the end of the buffer that holds it.
template <class T> struct Tail { T first; };

// An array of resources that has as many as the host binds.
template <class T> struct Heap { uint space, index; };

struct Sampler { uint linear, address, compare; };

template <class T> void attach(Buffer<T>& buffer, Binding from) { buffer = {static_cast<T*>(from.data), from.size}; }
inline void attach(Sampler& sampler, Binding from) { sampler = {from.linear, from.address, from.compare}; }

template <class T> uint bind(T& resource, uint space, uint index, uint element = 0) {
    attach(resource, bound.find(space, index, element));
    return element + 1;
}
template <class T, size_t N> uint bind(array<T, N>& resources, uint space, uint index, uint element = 0) {
    for (T& resource : resources.elements) element = bind(resource, space, index, element);
    return element;
}
template <class T> void bind(Heap<T>& heap, uint space, uint index) { heap = {space, index}; }

inline size_t checked(int64_t index, size_t length, Source where) {
    if (index < 0 || uint64_t(index) >= length) fail("index out of bounds", where);
    return size_t(index);
}

// The host binds a specialization constant in this space, with its id as the index. A `bool` is any bytes but zeros.
constexpr uint constant_space = ~1u;

// Grows whenever this thread sets a constant.
inline thread_local uint64_t constants_version = 1;

// A value made from specialization constants, which is worked out again only once they have been set again.
template <class T> struct KeptConstant {
    uint64_t version;
    T value;

    template <class Make> T get(Make make) {
        if (version != constants_version) value = make(), version = constants_version;
        return value;
    }
};

template <class T, class Default> void specialize(T& constant, uint id, Default fallback) {
    constants_version++;
    Binding given = bound.find(constant_space, id, 0);
    uint64_t bits = 0;
    if (given.size) std::memcpy(&bits, given.data, min(given.size, sizeof bits));
    if (!given.size) constant = T(fallback);
    else if constexpr (std::is_same_v<T, bool>) constant = bits != 0;
    else std::memcpy(static_cast<void*>(&constant), &bits, sizeof constant);
}

inline void check_room(int64_t length, int64_t room) {
    if (length < 0 || length > room) fail("a specialization constant makes an array longer than the host has laid it out", {"", 0});
}

// A pointer must lead into a bound buffer.
template <class T> T& follow(T* pointer, Source where) {
    uintptr_t address = reinterpret_cast<uintptr_t>(pointer);
    for (size_t i = 0; i < bound.count && address % alignof(T) == 0; i++) {
        uintptr_t offset = address - reinterpret_cast<uintptr_t>(bound.items[i].data);
        if (offset < bound.items[i].size && sizeof(T) <= bound.items[i].size - offset) return *pointer;
    }
    fail("pointer outside every bound buffer", where);
}

template <class T, size_t N> T& at(array<T, N>& a, int64_t i, Source where) { return a[checked(i, N, where)]; }
template <class T, size_t N> const T& at(const array<T, N>& a, int64_t i, Source where) { return a[checked(i, N, where)]; }
template <class T, int N> T& at(vec<T, N>& a, int64_t i, Source where) { return a[checked(i, N, where)]; }
template <class T, int N> const T& at(const vec<T, N>& a, int64_t i, Source where) { return a[checked(i, N, where)]; }
template <class T, auto N> T& at(const Sized<T, N>& a, int64_t i, Source where) { return a[checked(i, a.elements.size(), where)]; }
template <class T> T& at(Buffer<T> a, int64_t i, Source where) { return a.data[checked(i, a.size / sizeof(T), where)]; }
// The element must lie in the same buffer as the first one: the next in memory may be lent only for reading.
template <class T> T& at(const Tail<T>& a, int64_t i, Source where) {
    size_t room = 0;
    for (size_t n = 0; n < bound.count; n++) {
        uintptr_t offset = reinterpret_cast<uintptr_t>(&a) - reinterpret_cast<uintptr_t>(bound.items[n].data);
        if (offset < bound.items[n].size) room = max(room, size_t(bound.items[n].size - offset));
    }
    return at(Buffer<T>{const_cast<T*>(&a.first), room}, i, where);
}
template <class T> T at(Heap<T> heap, int64_t i, Source) {
    T resource;
    bind(resource, heap.space, heap.index, uint(i));
    return resource;
}

template <class T, class Word> T& bytes_at(Buffer<Word> buffer, uint offset, Source where) {
    return at(Buffer<T>{reinterpret_cast<T*>(buffer.data), buffer.size}, offset / sizeof(T), where);
}

// The ways to combine two values, for atomics and for waves.
#define SLANG_COMBINER(name, result, start) \
    struct name { \
        template <class T> static T apply(T x, T y) { return result; } \
        template <class T> static T identity() { return start; } \
    };
template <class T> T extreme(bool high) {
    if constexpr (Float<T>) return T(high ? INFINITY : -INFINITY);
    else return high ? std::numeric_limits<T>::max() : std::numeric_limits<T>::min();
}
SLANG_COMBINER(Sum, add(x, y), T(0)) SLANG_COMBINER(Difference, sub(x, y), T(0)) SLANG_COMBINER(Product, mul(x, y), T(1))
SLANG_COMBINER(Min, min(x, y), extreme<T>(true)) SLANG_COMBINER(Max, max(x, y), extreme<T>(false))
SLANG_COMBINER(BitAnd, T(x & y), T(-1)) SLANG_COMBINER(BitOr, T(x | y), T(0)) SLANG_COMBINER(BitXor, T(x ^ y), T(0))
SLANG_COMBINER(Latest, (void(x), y), T(0))

template <class T> std::atomic<T>& as_atomic(T& place) { return reinterpret_cast<std::atomic<T>&>(place); }

// Workgroups on other threads may race for writable memory. As on a GPU, that must give some value and do no worse,
// whereas C++ could read an index once to check it and again to use it. So such memory is copied by atomic pieces.
template <class T> using Piece = std::conditional_t<alignof(T) % 4 == 0, uint32_t, std::conditional_t<alignof(T) % 2 == 0, uint16_t, uint8_t>>;
template <class T> T shared_read(const T& place) {
    T value;
    for (size_t at = 0; at < sizeof(T); at += sizeof(Piece<T>)) {
        auto& from = *reinterpret_cast<const std::atomic<Piece<T>>*>(reinterpret_cast<const char*>(&place) + at);
        Piece<T> piece = from.load(std::memory_order_relaxed);
        std::memcpy(reinterpret_cast<char*>(&value) + at, &piece, sizeof piece);
    }
    return value;
}
template <class T> void shared_write(T& place, const std::type_identity_t<T>& value) {
    for (size_t at = 0; at < sizeof(T); at += sizeof(Piece<T>)) {
        Piece<T> piece;
        std::memcpy(&piece, reinterpret_cast<const char*>(&value) + at, sizeof piece);
        reinterpret_cast<std::atomic<Piece<T>>*>(reinterpret_cast<char*>(&place) + at)->store(piece, std::memory_order_relaxed);
    }
}

template <class T> T atomic_read(T& place) { return as_atomic(place).load(); }
template <class Combiner, class T> T atomic_update(T& place, T value) {
    T old = atomic_read(place);
    while (!as_atomic(place).compare_exchange_weak(old, Combiner::apply(old, value))) {}
    return old;
}
template <class T> T atomic_replace(T& place, T expected, T value) {
    as_atomic(place).compare_exchange_strong(expected, value);
    return expected;
}
