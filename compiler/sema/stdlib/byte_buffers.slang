// Byte-address buffers.

[__type("byte_buffer")]
struct ByteAddressBuffer : __IByteBuffer {}

[__type("byte_buffer", "read_write")]
struct RWByteAddressBuffer : __IRWByteBuffer {}

[__type("byte_buffer", "ordered")]
struct RasterizerOrderedByteAddressBuffer : __IRWByteBuffer {}

interface __IByteBuffer {}

interface __IRWByteBuffer : __IByteBuffer {}

extension<B : __IByteBuffer> B
{
    void GetDimensions<S>(out S size) { size = __cast<S>(__length(this) * 4); }
}

extension<B : __IByteBuffer> B
{
    [__op("byte_load")] uint Load(uint address);
    [__op("byte_load")] T Load<T>(uint address);
    [__effects] [__on("hlsl", ".Load")] uint Load(uint address, out uint status);
}

extension<B : __IByteBuffer> B
{
    [__op("byte_load")] uint2 Load2(uint address);
    [__effects] [__on("hlsl", ".Load2")] uint2 Load2(uint address, out uint status);
    [__op("byte_load")] uint3 Load3(uint address);
    [__effects] [__on("hlsl", ".Load3")] uint3 Load3(uint address, out uint status);
    [__op("byte_load")] uint4 Load4(uint address);
    [__effects] [__on("hlsl", ".Load4")] uint4 Load4(uint address, out uint status);
}

extension<B : __IByteBuffer> B
{
    T LoadAligned<T>(uint address, uint alignment = 0) { return Load<T>(address); }
    uint2 Load2Aligned(uint address, uint alignment = 0) { return Load2(address); }
    uint3 Load3Aligned(uint address, uint alignment = 0) { return Load3(address); }
    uint4 Load4Aligned(uint address, uint alignment = 0) { return Load4(address); }
    T LoadByteOffset<T>(int address) { return Load<T>(uint(address)); }
}

extension<B : __IRWByteBuffer> B
{
    [__op("byte_store")] void Store(uint address, uint value);
    [__op("byte_store")] void Store<T>(uint address, T value);
    void Store<T>(uint address, T value, uint alignment) { Store<T>(address, value); }
}

extension<B : __IRWByteBuffer> B
{
    void Store2(uint address, uint2 value, uint alignment = 0) { Store<uint2>(address, value); }
    void Store3(uint address, uint3 value, uint alignment = 0) { Store<uint3>(address, value); }
    void Store4(uint address, uint4 value, uint alignment = 0) { Store<uint4>(address, value); }
    void Store2Aligned(uint address, uint2 value) { Store<uint2>(address, value); }
    void Store3Aligned(uint address, uint3 value) { Store<uint3>(address, value); }
    void Store4Aligned(uint address, uint4 value) { Store<uint4>(address, value); }
    void StoreAligned<T>(uint address, T value) { Store<T>(address, value); }
    void StoreByteOffset<T>(int address, T value) { Store<T>(uint(address), value); }
}

extension<B : __IRWByteBuffer> B
{
    [__op("byte_pointer")] Ref<T> __at<T>(uint address);
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedAdd(uint address, uint value) { __atomic_add(__at<uint>(address), value); }
    void InterlockedAdd<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_add(__at<uint>(address), value));
    }
    uint64_t InterlockedAddU64(uint address, uint64_t value) { return __atomic_add(__at<uint64_t>(address), value); }
    T InterlockedAdd64<T : __BuiltinIntegerType>(uint address, T value)
    {
        return __atomic_add(__at<T>(address), value);
    }
    void InterlockedAdd64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_add(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedMin(uint address, uint value) { __atomic_min(__at<uint>(address), value); }
    void InterlockedMin<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_min(__at<uint>(address), value));
    }
    uint64_t InterlockedMinU64(uint address, uint64_t value) { return __atomic_min(__at<uint64_t>(address), value); }
    T InterlockedMin64<T : __BuiltinIntegerType>(uint address, T value)
    {
        return __atomic_min(__at<T>(address), value);
    }
    void InterlockedMin64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_min(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedMax(uint address, uint value) { __atomic_max(__at<uint>(address), value); }
    void InterlockedMax<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_max(__at<uint>(address), value));
    }
    uint64_t InterlockedMaxU64(uint address, uint64_t value) { return __atomic_max(__at<uint64_t>(address), value); }
    T InterlockedMax64<T : __BuiltinIntegerType>(uint address, T value)
    {
        return __atomic_max(__at<T>(address), value);
    }
    void InterlockedMax64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_max(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedAnd(uint address, uint value) { __atomic_and(__at<uint>(address), value); }
    void InterlockedAnd<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_and(__at<uint>(address), value));
    }
    uint64_t InterlockedAndU64(uint address, uint64_t value) { return __atomic_and(__at<uint64_t>(address), value); }
    T InterlockedAnd64<T : __BuiltinIntegerType>(uint address, T value)
    {
        return __atomic_and(__at<T>(address), value);
    }
    void InterlockedAnd64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_and(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedOr(uint address, uint value) { __atomic_or(__at<uint>(address), value); }
    void InterlockedOr<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_or(__at<uint>(address), value));
    }
    uint64_t InterlockedOrU64(uint address, uint64_t value) { return __atomic_or(__at<uint64_t>(address), value); }
    T InterlockedOr64<T : __BuiltinIntegerType>(uint address, T value) { return __atomic_or(__at<T>(address), value); }
    void InterlockedOr64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_or(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedXor(uint address, uint value) { __atomic_xor(__at<uint>(address), value); }
    void InterlockedXor<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_xor(__at<uint>(address), value));
    }
    uint64_t InterlockedXorU64(uint address, uint64_t value) { return __atomic_xor(__at<uint64_t>(address), value); }
    T InterlockedXor64<T : __BuiltinIntegerType>(uint address, T value)
    {
        return __atomic_xor(__at<T>(address), value);
    }
    void InterlockedXor64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_xor(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedExchange(uint address, uint value) { __atomic_exchange(__at<uint>(address), value); }
    void InterlockedExchange<V>(uint address, uint value, out V old)
    {
        old = __cast<V>(__atomic_exchange(__at<uint>(address), value));
    }
    uint64_t InterlockedExchangeU64(uint address, uint64_t value)
    {
        return __atomic_exchange(__at<uint64_t>(address), value);
    }
    T InterlockedExchange64<T : __BuiltinIntegerType>(uint address, T value)
    {
        return __atomic_exchange(__at<T>(address), value);
    }
    void InterlockedExchange64<T : __BuiltinIntegerType>(uint address, T value, out T old)
    {
        old = __atomic_exchange(__at<T>(address), value);
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedAddF16(uint address, half value) { __atomic_add(__at<half>(address), value); }
    void InterlockedAddF16(uint address, half value, out half old) { old = __atomic_add(__at<half>(address), value); }
    void InterlockedAddF16Emulated(uint address, half value, out half old)
    {
        let isHigh = (address & 2) != 0;
        // Adding negative zero changes nothing.
        let pair = isHigh ? half2(-0.0h, value) : half2(value, -0.0h);
        old = bit_cast<half2>(_NvInterlockedAddFp16x2(address & ~3u, bit_cast<uint>(pair)))[int(isHigh)];
    }
    uint _NvInterlockedAddFp16x2(uint address, uint pair)
    {
        uint found = Load(address), expected;
        do
        {
            expected = found;
            let sum = bit_cast<uint>(bit_cast<half2>(expected) + bit_cast<half2>(pair));
            found = __atomic_compare_exchange(__at<uint>(address), expected, sum);
        } while (found != expected);
        return found;
    }
    void InterlockedAddF32(uint address, float value) { __atomic_add(__at<float>(address), value); }
    void InterlockedAddF32(uint address, float value, out float old)
    {
        old = __atomic_add(__at<float>(address), value);
    }
    void InterlockedAddF64(uint address, double value) { __atomic_add(__at<double>(address), value); }
    void InterlockedAddF64(uint address, double value, out double old)
    {
        old = __atomic_add(__at<double>(address), value);
    }
    void InterlockedAddI64(uint address, int64_t value) { __atomic_add(__at<int64_t>(address), value); }
    void InterlockedAddI64(uint address, int64_t value, out int64_t old)
    {
        old = __atomic_add(__at<int64_t>(address), value);
    }
    void InterlockedExchangeFloat(uint address, float value, out float old)
    {
        old = asfloat(__atomic_exchange(__at<uint>(address), asuint(value)));
    }
}

extension<B : __IRWByteBuffer> B
{
    void InterlockedCompareExchange(uint address, uint compare, uint value, out uint old)
    {
        old = __atomic_compare_exchange(__at<uint>(address), compare, value);
    }
    void InterlockedCompareStore(uint address, uint compare, uint value)
    {
        __atomic_compare_exchange(__at<uint>(address), compare, value);
    }
    void InterlockedCompareExchangeU64(uint address, uint64_t compare, uint64_t value, out uint64_t old)
    {
        old = __atomic_compare_exchange(__at<uint64_t>(address), compare, value);
    }
    void InterlockedCompareExchange64<T : __BuiltinIntegerType>(uint address, T compare, T value, out T old)
    {
        old = __atomic_compare_exchange(__at<T>(address), compare, value);
    }
    void InterlockedCompareStore64<T : __BuiltinIntegerType>(uint address, T compare, T value)
    {
        __atomic_compare_exchange(__at<T>(address), compare, value);
    }
    void InterlockedCompareExchangeFloatBitwise(uint address, float compare, float value, out float old)
    {
        old = asfloat(__atomic_compare_exchange(__at<uint>(address), asuint(compare), asuint(value)));
    }
    void InterlockedCompareStoreFloatBitwise(uint address, float compare, float value)
    {
        InterlockedCompareStore(address, asuint(compare), asuint(value));
    }
}
