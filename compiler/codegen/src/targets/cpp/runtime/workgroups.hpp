// Runs workgroups. A kernel with barriers or wave operations is a coroutine, and its invocations take turns.

constexpr uint wave_size = 8;

// The value that an invocation shows to the rest of its wave.
struct Offer { unsigned char bytes[32]; };

struct Wave {
    // The invocations that reached the same point, and what each offered there.
    uint active;
    Offer offers[wave_size];
};

struct Lane {
    uint3 dispatch_id, group_id, local_id, group_count;
    uint group_index, wave_count;
    // Where it waits. Points are numbered in the order of the code.
    uint point;
    bool waits_for_group;
    Offer offer;
    const Wave* wave;

    uint index() const { return group_index % wave_size; }
    uint below() const { return (1u << index()) - 1; }
    uint first() const { return uint(std::countr_zero(wave->active)); }

    std::suspend_always wait(uint at, bool for_group) {
        point = at;
        waits_for_group = for_group;
        return {};
    }
    template <class T> std::suspend_always meet(uint at, const T& value) {
        static_assert(sizeof value <= sizeof offer);
        std::memcpy(offer.bytes, &value, sizeof value);
        return wait(at, false);
    }
    template <class T> T read(T own, uint lane) const {
        if (lane < wave_size && wave->active >> lane & 1) std::memcpy(static_cast<void*>(&own), wave->offers[lane].bytes, sizeof own);
        return own;
    }
    template <class Combiner, class T> T fold(T own, uint mask) const {
        T result = Combiner::template identity<T>();
        for (uint lane = 0; lane < wave_size; lane++) {
            if ((wave->active & mask) >> lane & 1) result = Combiner::apply(result, read(own, lane));
        }
        return result;
    }
    template <class T> uint4 matching(T own, T wanted) const {
        uint mask = 0;
        for (uint lane = 0; lane < wave_size; lane++) {
            T other = read(own, lane);
            mask |= uint(std::memcmp(&other, &wanted, sizeof other) == 0) << lane;
        }
        return {mask & wave->active, 0u, 0u, 0u};
    }
};

struct Invocation {
    struct promise_type {
        Invocation get_return_object() { return Invocation(std::coroutine_handle<promise_type>::from_promise(*this)); }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { thrown = std::current_exception(); }
        std::exception_ptr thrown;
    };
    std::coroutine_handle<promise_type> handle;
    explicit Invocation(std::coroutine_handle<promise_type> started) : handle(started) {}
    Invocation(Invocation&& other) noexcept : handle(other.handle) { other.handle = nullptr; }
    ~Invocation() { if (handle) handle.destroy(); }
    bool is_running() const {
        if (handle.promise().thrown) std::rethrow_exception(handle.promise().thrown);
        return !handle.done();
    }
};

// Always resumes the invocations that are furthest behind, so that those which parted meet again.
template <class Shader> void run_wave(Shader* shaders, Invocation* invocations, uint count, Wave& wave) {
    for (;;) {
        uint earliest = ~0u;
        for (uint i = 0; i < count; i++) {
            const Lane& lane = shaders[i].lane;
            if (!invocations[i].is_running() || lane.waits_for_group || lane.point > earliest) continue;
            if (lane.point < earliest) wave.active = 0;
            earliest = lane.point;
            wave.active |= 1u << i;
            wave.offers[i] = lane.offer;
        }
        if (earliest == ~0u) return;
        for (uint i = 0; i < count; i++) {
            if (wave.active >> i & 1) invocations[i].handle.resume();
        }
    }
}

template <class Shader> void run_together(std::vector<Shader>& shaders, Invocation (Shader::*kernel)()) {
    Wave wave{};
    std::vector<Invocation> invocations;
    for (Shader& shader : shaders) {
        shader.lane.wave = &wave;
        invocations.push_back((shader.*kernel)());
    }
    uint count = uint(shaders.size());
    for (bool is_running = true; is_running;) {
        for (uint i = 0; i < count; i += wave_size) run_wave(&shaders[i], &invocations[i], min(wave_size, count - i), wave);
        is_running = false;
        for (Invocation& invocation : invocations) {
            if (!invocation.is_running()) continue;
            is_running = true;
            invocation.handle.resume();
        }
    }
}

template <class Shader, class Result>
void dispatch(const Shader& fresh, Result (Shader::*kernel)(), uint3 size, const uint* groups, uint64_t first, uint64_t end) {
    uint count = size.x * size.y * size.z;
    std::vector<Shader> shaders;
    for (uint64_t group = first; group < end && groups[0] && groups[1]; group++) {
        uint3 group_id(uint(group % groups[0]), uint(group / groups[0] % groups[1]), uint(group / groups[0] / groups[1]));
        for (uint i = 0; i < count; i++) {
            Shader& shader = shaders.emplace_back(fresh);
            shader.lane.local_id = uint3(i % size.x, i / size.x % size.y, i / size.x / size.y);
            shader.lane.dispatch_id = group_id * size + shader.lane.local_id;
            shader.lane.group_id = group_id;
            shader.lane.group_count = uint3(groups[0], groups[1], groups[2]);
            shader.lane.group_index = i;
            shader.lane.wave_count = (count + wave_size - 1) / wave_size;
            if constexpr (std::is_void_v<Result>) {
                (shader.*kernel)();
                shaders.clear();
            }
        }
        if constexpr (!std::is_void_v<Result>) run_together(shaders, kernel);
        shaders.clear();
    }
}
