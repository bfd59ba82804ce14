// The memory that cooperative vectors are loaded from and stored to, at offsets in bytes.

[sealed] interface __ICoopMemory
{
    associatedtype __Item;
    // For the targets that have cooperative vectors.
    Ref<__Item[]> __items();
    // For those that have not.
    T __read<T>(uint offset);
}

[sealed] interface __IRWCoopMemory : __ICoopMemory
{
    void __write<T>(uint offset, T value);
    void __accumulate<T>(uint offset, T value);
}

[__op("buffer_contents")] Ref<E[]> __contents<E, B>(B buffer);
[__op("buffer_element")] Ref<E> __item<E, B>(B buffer, uint index);
[__op("byte_pointer")] Ref<T> __byteAt<T, B>(B buffer, uint offset);

extension ByteAddressBuffer : __ICoopMemory
{
    typealias __Item = uint;
    Ref<uint[]> __items() { return __contents<uint>(this); }
    T __read<T>(uint offset) { return Load<T>(offset); }
}

extension RWByteAddressBuffer : __IRWCoopMemory
{
    typealias __Item = uint;
    Ref<uint[]> __items() { return __contents<uint>(this); }
    T __read<T>(uint offset) { return Load<T>(offset); }
    void __write<T>(uint offset, T value) { Store<T>(offset, value); }
    void __accumulate<T>(uint offset, T value) { __atomic_add(__byteAt<T>(this, offset), value); }
}

extension<E, L : IBufferDataLayout> StructuredBuffer<E, L> : __ICoopMemory
{
    typealias __Item = E;
    Ref<E[]> __items() { return __contents<E>(this); }
    T __read<T>(uint offset) { return __readAmong<T, E>(this, offset); }
}

extension<E, L : IBufferDataLayout> RWStructuredBuffer<E, L> : __IRWCoopMemory
{
    typealias __Item = E;
    Ref<E[]> __items() { return __contents<E>(this); }
    T __read<T>(uint offset) { return __readAmong<T, E>(this, offset); }
    void __write<T>(uint offset, T value)
    {
        var buffer = this;
        __writeAmong<T, E>(buffer, offset, value);
    }
    void __accumulate<T>(uint offset, T value)
    {
        static_assert(T is E, "for this target, the elements of the buffer must have the type that is added to them");
        __atomic_add(__item<E>(this, offset / sizeof(E)), reinterpret<E>(value));
    }
}

extension<B : IOpaqueDescriptor & __ICoopMemory> DescriptorHandle<B> : __ICoopMemory
{
    typealias __Item = B.__Item;
    Ref<B.__Item[]> __items() { return (*this).__items(); }
    T __read<T>(uint offset) { return (*this).__read<T>(offset); }
}

extension<B : IOpaqueDescriptor & __IRWCoopMemory> DescriptorHandle<B> : __IRWCoopMemory
{
    void __write<T>(uint offset, T value) { (*this).__write(offset, value); }
    void __accumulate<T>(uint offset, T value) { (*this).__accumulate(offset, value); }
}

struct __CoopAddress : __IRWCoopMemory
{
    uint64_t address;
    typealias __Item = uint;
    Ref<uint[]> __items() { return *Ptr<uint[]>(address); }
    T __read<T>(uint offset) { return *Ptr<T>(address + offset); }
    void __write<T>(uint offset, T value) { *Ptr<T>(address + offset) = value; }
    void __accumulate<T>(uint offset, T value) { __atomic_add(*Ptr<T>(address + offset), value); }
}

// The `T` at an offset among `E`s, which may be wider or narrower than it.
[ForceInline]
T __readAmong<T, E, A : IArray<E>>(__constref A array, uint offset)
{
    static const int count = (sizeof(T) + sizeof(E) - 1) / sizeof(E);
    if (sizeof(T) == sizeof(E))
        return reinterpret<T>(array[offset / sizeof(E)]);
    E covering[count];
    [ForceUnroll] for (int i = 0; i < count; i++)
        covering[i] = array[offset / sizeof(E) + i];
    return reinterpret<T[count * sizeof(E) / sizeof(T)]>(covering)[offset % sizeof(E) / sizeof(T)];
}

[ForceInline]
void __writeAmong<T, E, A : IRWArray<E>>(__ref A array, uint offset, T value)
{
    static const int count = (sizeof(T) + sizeof(E) - 1) / sizeof(E);
    T parts[count * sizeof(E) / sizeof(T)] = {};
    if (sizeof(E) > sizeof(T))
        parts = reinterpret<T[count * sizeof(E) / sizeof(T)]>(array[offset / sizeof(E)]);
    parts[offset % sizeof(E) / sizeof(T)] = value;
    [ForceUnroll] for (int i = 0; i < count; i++)
        array[offset / sizeof(E) + i] = reinterpret<E[count]>(parts)[i];
}

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeVectorLoadNV $0 $1 read:0")]
V __loadedVector<V, A>(__ref A array, uint offset)
{
    V result;
    __loadVector(result, array, offset);
    return result;
}

[__effects] [__role("cooperative_memory")] [__on("glsl", "coopVecLoadNV")]
void __loadVector<V, A>(out V result, __ref A array, uint offset);

[__effects] [__role("cooperative_memory")] [__on("spirv", "OpCooperativeVectorStoreNV $1 $2 $0 write:1")]
[__on("glsl", "coopVecStoreNV")]
void __storeVector<V, A>(V value, __ref A array, uint offset);

[__effects] [__on("spirv", "OpCooperativeVectorLoadNV $0 $1 coherent_read:0")]
V __loadedCoherentVector<V, A>(__ref A array, uint offset);

[__effects] [__on("spirv", "OpCooperativeVectorStoreNV $1 $2 $0 coherent_write:1")]
void __storeCoherentVector<V, A>(V value, __ref A array, uint offset);

extension<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N>
{
    [ForceInline] static This __loadFrom<B : __ICoopMemory>(B memory, uint offset)
    {
        __target_switch
        {
        case spirv:
        case glsl:
            return __loadedVector<This>(memory.__items(), offset);
        default:
            This result;
            for (int i = 0; i < N; i++)
                result[i] = memory.__read<T>(offset + i * sizeof(T));
            return result;
        }
    }

    [ForceInline] void __storeTo<B : __IRWCoopMemory>(B memory, uint offset)
    {
        __target_switch
        {
        case spirv:
        case glsl:
            __storeVector(this, memory.__items(), offset);
        default:
            for (int i = 0; i < N; i++)
                memory.__write<T>(offset + i * sizeof(T), this[i]);
        }
    }

    [ForceInline] static This loadAny<U, let M : int>(__ref U data[M], int offset = 0)
    {
        __target_switch
        {
        case spirv:
        case glsl:
            return __loadedVector<This>(data, offset);
        default:
            This result;
            for (int i = 0; i < N; i++)
                result[i] = __readAmong<T, U>(data, offset + i * sizeof(T));
            return result;
        }
    }

    [ForceInline] void storeAny<U, let M : int>(__ref U data[M], int offset = 0)
    {
        __target_switch
        {
        case spirv:
        case glsl:
            __storeVector(this, data, offset);
        default:
            for (int i = 0; i < N; i++)
                __writeAmong<T, U>(data, offset + i * sizeof(T), this[i]);
        }
    }

    static This load(ByteAddressBuffer buffer, int offset = 0) { return __loadFrom(buffer, offset); }
    static This load(RWByteAddressBuffer buffer, int offset = 0) { return __loadFrom(buffer, offset); }
    static This load<L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, int offset = 0)
    {
        return __loadFrom(buffer, offset);
    }
    static This load<L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, int offset = 0)
    {
        return __loadFrom(buffer, offset);
    }
    static This load(T* pointer, int offset = 0) { return __loadFrom(__CoopAddress(uint64_t(pointer)), offset); }
    [ForceInline] static This load<let M : int>(__ref T data[M], int offset = 0) { return loadAny(data, offset); }

    void store(RWByteAddressBuffer buffer, int offset = 0) { __storeTo(buffer, offset); }
    void store<L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, int offset = 0) { __storeTo(buffer, offset); }
    void store(T* pointer, int offset = 0) { __storeTo(__CoopAddress(uint64_t(pointer)), offset); }
    [ForceInline] void store<let M : int>(__ref T data[M], int offset = 0) { storeAny(data, offset); }

    // Each reaches the whole device, which serves any scope.
    static This loadCoherent(T* pointer, int offset = 0, MemoryScope scope = MemoryScope.Device)
    {
        return __loadedCoherentVector<This>(*Ptr<uint[]>(pointer), offset);
    }
    void storeCoherent(T* pointer, int offset = 0, MemoryScope scope = MemoryScope.Device)
    {
        __storeCoherentVector(this, *Ptr<uint[]>(pointer), offset);
    }
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(ByteAddressBuffer buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(RWByteAddressBuffer buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType, L : IBufferDataLayout>(
    StructuredBuffer<T, L> buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType, L : IBufferDataLayout>(
    RWStructuredBuffer<T, L> buffer, int offset = 0)
{
    return CoopVec<T, N>.load(buffer, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(T* pointer, int offset = 0)
{
    return CoopVec<T, N>.load(pointer, offset);
}

CoopVec<T, N> coopVecLoadCoherent<let N : int, T : __BuiltinArithmeticType>(T* pointer, int offset = 0,
    MemoryScope scope = MemoryScope.Device)
{
    return CoopVec<T, N>.loadCoherent(pointer, offset, scope);
}

[ForceInline]
CoopVec<T, N> coopVecLoadGroupshared<let N : int, T : __BuiltinArithmeticType, let M : int>(__ref T data[M],
    int offset = 0)
{
    return CoopVec<T, N>.load(data, offset);
}
