// Device pointers under the names that other shading languages give them.

T loadAligned<let alignment : int, T>(Ptr<T> pointer) { return *pointer; }

void storeAligned<let alignment : int, T>(Ptr<T> pointer, T value) { *pointer = value; }

struct ConstBufferPointer<T, let alignment : int = 16>
{
    Ptr<T> _ptr;
    __init(uint64_t address) { _ptr = Ptr<T>(address); }
    [__implicit_conversion(100)] __init(Ptr<T> pointer) { _ptr = pointer; }
    static This fromUInt(uint64_t address) { return This(address); }
    uint64_t toUInt() { return uint64_t(_ptr); }
    bool isValid() { return _ptr != nullptr; }
    T get() { return *_ptr; }
    __subscript(int index) -> T { get { return _ptr[index]; } }
}

namespace vk
{
    struct BufferPointer<T, let alignment : int = 0>
    {
        Ptr<T> _ptr;
        __init(uint64_t address) { _ptr = Ptr<T>(address); }
        Ref<T> Get() { return *_ptr; }
    }
}

extension uint64_t
{
    __init<T, let alignment : int>(vk::BufferPointer<T, alignment> pointer) { this = uint64_t(pointer._ptr); }
}

enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily, ShaderCall }

[__op("check_coherent")]
void __checkCoherent<P>(P pointer, int alignment);

// Each passes every cache, which serves any scope.
[ForceInline]
T loadCoherent<let alignment : int, let scope : MemoryScope, T, let access : Access, let space : AddressSpace,
    L : IBufferDataLayout>(Ptr<T, access, space, L> pointer)
{
    __checkCoherent(pointer, alignment);
    __target_switch
    {
    case spirv:
        return spirv_asm { result : $$T = OpLoad $pointer Volatile|Aligned !alignment };
    }
}

[ForceInline]
void storeCoherent<let alignment : int, let scope : MemoryScope, T, let space : AddressSpace, L : IBufferDataLayout>(
    Ptr<T, Access.ReadWrite, space, L> pointer, T value)
{
    __checkCoherent(pointer, alignment);
    __target_switch
    {
    case spirv:
        spirv_asm { OpStore $pointer $value Volatile|Aligned !alignment };
    }
}

void InterlockedAddF16Emulated(half* place, half value, out half old) { old = __atomic_add(*place, value); }
void InterlockedAddF16x2(half2* place, half2 value, out half2 old) { old = __atomic_add(*place, value); }
