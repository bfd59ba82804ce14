// Metal has no atomic `half`, so this replaces the word that holds one.
static half slang_atomic_add_half(device half* place, half value) {
    uint side = uint(reinterpret_cast<ulong>(place) >> 1) & 1u;
    device atomic_uint* word = (device atomic_uint*)(place - side);
    uint seen = atomic_load_explicit(word, memory_order_relaxed);
    while (true) {
        half2 pair = as_type<half2>(seen);
        half old = pair[side];
        pair[side] = old + value;
        uint updated = as_type<uint>(pair);
        if (atomic_compare_exchange_weak_explicit(word, &seen, updated, memory_order_relaxed, memory_order_relaxed)) {
            return old;
        }
    }
}

