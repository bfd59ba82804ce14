// Atomic operations and barriers.

enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

interface IAtomicable : __BuiltinType {}
interface IArithmeticAtomicable : IAtomicable, __BuiltinArithmeticType {}
interface IBitAtomicable : IArithmeticAtomicable, __BuiltinIntegerType {}

extension<T : __BuiltinIntegerType> T : IBitAtomicable {}
extension half : IArithmeticAtomicable {}
extension float : IArithmeticAtomicable {}
extension double : IArithmeticAtomicable {}

[__type("atomic")]
struct Atomic<T : IAtomicable>
{
    [constref] [__op("atomic_load")] T load(MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_store")] void store(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_exchange")] T exchange(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_compare_exchange")]
    T compareExchange(T compare, T value, MemoryOrder success = MemoryOrder.Relaxed,
        MemoryOrder failure = MemoryOrder.Relaxed);
}

extension<T : IArithmeticAtomicable> Atomic<T>
{
    [mutating] [__op("atomic_add")] T add(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_subtract")] T sub(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_min")] T min(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_max")] T max(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [ForceInline]
    void reduceAdd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.add(value, order); }
    [mutating] [ForceInline]
    void reduceSub(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.sub(value, order); }
    [mutating] [ForceInline]
    void reduceMin(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.min(value, order); }
    [mutating] [ForceInline]
    void reduceMax(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.max(value, order); }
}

extension<T : IBitAtomicable> Atomic<T>
{
    [mutating] [__op("atomic_and")] T and(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_or")] T or(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [__op("atomic_xor")] T xor(T value, MemoryOrder order = MemoryOrder.Relaxed);
    [mutating] [ForceInline]
    void reduceAnd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.and(value, order); }
    [mutating] [ForceInline]
    void reduceOr(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.or(value, order); }
    [mutating] [ForceInline]
    void reduceXor(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.xor(value, order); }
    [mutating] [ForceInline]
    T increment(MemoryOrder order = MemoryOrder.Relaxed) { return this.add(__cast<T>(1), order); }
    [mutating] [ForceInline] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { increment(order); }
    [mutating] [ForceInline]
    T decrement(MemoryOrder order = MemoryOrder.Relaxed) { return this.sub(__cast<T>(1), order); }
    [mutating] [ForceInline] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { decrement(order); }
}

T operator+=<T : IArithmeticAtomicable>(__ref Atomic<T> place, T value)
{
    return place.add(value) + value;
}
T operator-=<T : IArithmeticAtomicable>(__ref Atomic<T> place, T value)
{
    return place.sub(value) - value;
}
T operator&=<T : __BuiltinIntegerType>(__ref Atomic<T> place, T value) { return place.and(value) & value; }
T operator|=<T : __BuiltinIntegerType>(__ref Atomic<T> place, T value) { return place.or(value) | value; }
T operator^=<T : __BuiltinIntegerType>(__ref Atomic<T> place, T value) { return place.xor(value) ^ value; }
__prefix T operator++<T : __BuiltinIntegerType>(__ref Atomic<T> place) { return place.increment() + T(1); }
__postfix T operator++<T : __BuiltinIntegerType>(__ref Atomic<T> place) { return place.increment(); }
__prefix T operator--<T : __BuiltinIntegerType>(__ref Atomic<T> place) { return place.decrement() - T(1); }
__postfix T operator--<T : __BuiltinIntegerType>(__ref Atomic<T> place) { return place.decrement(); }

[__op("atomic_add")] T __atomic_add<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_min")] T __atomic_min<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_max")] T __atomic_max<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_and")] T __atomic_and<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_or")] T __atomic_or<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_xor")] T __atomic_xor<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_exchange")] T __atomic_exchange<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_subtract")] T __atomic_subtract<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[__op("atomic_compare_exchange")] T __atomic_compare_exchange<T>(__ref T place, T compare, T value);

void InterlockedAdd<T : IArithmeticAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_add(place, __cast<T>(value));
}

void InterlockedAdd<T : IArithmeticAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_add(place, __cast<T>(value)));
}

void InterlockedMin<T : IArithmeticAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_min(place, __cast<T>(value));
}

void InterlockedMin<T : IArithmeticAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_min(place, __cast<T>(value)));
}

void InterlockedMax<T : IArithmeticAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_max(place, __cast<T>(value));
}

void InterlockedMax<T : IArithmeticAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_max(place, __cast<T>(value)));
}

void InterlockedAnd<T : IBitAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_and(place, __cast<T>(value));
}

void InterlockedAnd<T : IBitAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_and(place, __cast<T>(value)));
}

void InterlockedOr<T : IBitAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_or(place, __cast<T>(value));
}

void InterlockedOr<T : IBitAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_or(place, __cast<T>(value)));
}

void InterlockedXor<T : IBitAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_xor(place, __cast<T>(value));
}

void InterlockedXor<T : IBitAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_xor(place, __cast<T>(value)));
}

void InterlockedExchange<T : IAtomicable, U : __BuiltinType>(__ref T place, U value)
{
    __atomic_exchange(place, __cast<T>(value));
}

void InterlockedExchange<T : IAtomicable, U : __BuiltinType, V : __BuiltinType>(__ref T place, U value, out V old)
{
    old = __cast<V>(__atomic_exchange(place, __cast<T>(value)));
}

void InterlockedCompareStore<T : IAtomicable, C : __BuiltinType, U : __BuiltinType>(__ref T place, C compare, U value)
{
    __atomic_compare_exchange(place, __cast<T>(compare), __cast<T>(value));
}

void InterlockedCompareExchange<T : IAtomicable, C : __BuiltinType, U : __BuiltinType,
    V : __BuiltinType>(__ref T place, C compare, U value, out V old)
{
    old = __cast<V>(__atomic_compare_exchange(place, __cast<T>(compare), __cast<T>(value)));
}

void InterlockedCompareStoreFloatBitwise<T : IAtomicable, C : __BuiltinType, U : __BuiltinType>(__ref T place,
    C compare, U value)
{
    InterlockedCompareStore(place, compare, value);
}

void InterlockedCompareExchangeFloatBitwise(__ref float place, float compare, float value)
{
    __atomic_compare_exchange(place, compare, value);
}

void InterlockedCompareExchangeFloatBitwise(__ref float place, float compare, float value, out float old)
{
    old = __atomic_compare_exchange(place, compare, value);
}

[__op("barrier", "workgroup_memory")] void GroupMemoryBarrier();
[__op("barrier", "wait_workgroup", "workgroup_memory")] void GroupMemoryBarrierWithGroupSync();
[__op("barrier", "wait_subgroup", "workgroup_memory")] void GroupMemoryBarrierWithWaveSync();
[__op("barrier", "device_memory")] void DeviceMemoryBarrier();
[__op("barrier", "wait_workgroup", "device_memory")] void DeviceMemoryBarrierWithGroupSync();
[__op("barrier", "workgroup_memory", "device_memory")] void AllMemoryBarrier();
[__op("barrier", "wait_workgroup", "workgroup_memory", "device_memory")] void AllMemoryBarrierWithGroupSync();
[__op("barrier", "wait_subgroup", "workgroup_memory", "device_memory")] void AllMemoryBarrierWithWaveSync();

[__effects] [__on("wgsl", "workgroupUniformLoad(&$0)")]
T workgroupUniformLoad<T>(__ref T place)
{
    GroupMemoryBarrierWithGroupSync();
    let value = place;
    GroupMemoryBarrierWithGroupSync();
    return value;
}

[ForceInline] void __atomic_reduce_add<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_add(place, value, order);
}
[ForceInline] void __atomic_reduce_sub<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_subtract(place, value, order);
}
[ForceInline] void __atomic_reduce_min<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_min(place, value, order);
}
[ForceInline] void __atomic_reduce_max<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_max(place, value, order);
}
[ForceInline] void __atomic_reduce_and<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_and(place, value, order);
}
[ForceInline] void __atomic_reduce_or<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_or(place, value, order);
}
[ForceInline] void __atomic_reduce_xor<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_xor(place, value, order);
}
[ForceInline] T __atomic_increment<T : __BuiltinIntegerType>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomic_add(place, T(1), order);
}
[ForceInline] T __atomic_decrement<T : __BuiltinIntegerType>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomic_sub(place, T(1), order);
}
[__op("atomic_subtract")] T __atomic_sub<T>(__ref T place, T value, MemoryOrder order = MemoryOrder.Relaxed);
[ForceInline] void __atomic_reduce_inc<T : __BuiltinIntegerType>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_add(place, T(1), order);
}
[ForceInline] void __atomic_reduce_dec<T : __BuiltinIntegerType>(__ref T place, MemoryOrder order = MemoryOrder.Relaxed)
{
    __atomic_subtract(place, T(1), order);
}

void operator=<T : IAtomicable>(__ref Atomic<T> place, T value) { place.store(value); }
