// Resources named by a number, for bindless access.

enum DescriptorKind
{
    Unknown,
    Texture,
    CombinedTextureSampler,
    ConstantBuffer,
    StorageBuffer,
    Buffer = 4,
    Sampler,
    AccelerationStructure,
    UniformTexelBuffer,
    StorageTexelBuffer,
}

enum DescriptorAccess { Read, ReadWrite, Unknown = 1, Write, RasterizerOrdered, Feedback }

enum BindlessDescriptorOptions { None, VkMutable }

// The binding of each kind's array within the heap's set, under each of those options.
enum DefaultVkBindlessBindings : uint
{
    Sampler, CombinedTextureSampler, SampledImage, StorageImage, UniformTexelBuffer, StorageTexelBuffer,
    ConstantBuffer_Read, StorageBuffer_Read, StorageBuffer_ReadWrite = 7, Unknown,
}

enum VkMutableBindlessBindings : uint
{
    Sampler, CombinedTextureSampler, SampledImage, StorageImage = 2, UniformTexelBuffer = 2, StorageTexelBuffer = 2,
    ConstantBuffer_Read = 2, StorageBuffer_Read = 2, StorageBuffer_ReadWrite = 2, Unknown,
}

interface IOpaqueDescriptor
{
    static const DescriptorKind kind;
    static const DescriptorAccess descriptorAccess;
}

[__type("descriptor_handle")]
struct DescriptorHandle<T : IOpaqueDescriptor> : IComparable
{
    [__op("bit_cast")] __init(uint2 bits);
    [__op("bit_cast")] __init(uint64_t bits);
    bool equals(This other) { return all(bit_cast<uint2>(this) == bit_cast<uint2>(other)); }
    bool lessThan(This other) { return !other.lessThanOrEquals(this); }
    bool lessThanOrEquals(This other)
    {
        let left = bit_cast<uint2>(this);
        let right = bit_cast<uint2>(other);
        return left.y < right.y || (left.y == right.y && left.x <= right.x);
    }
}

extension vector<uint, 2>
{
    [__op("bit_cast")] __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle);
}

extension uint64_t
{
    [__op("bit_cast")] __init<T : IOpaqueDescriptor>(DescriptorHandle<T> handle);
}

extension<T : IOpaqueDescriptor> T
{
    typealias Handle = DescriptorHandle<T>;
}

[__op("resolve_handle")]
T getDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle);

T defaultGetDescriptorFromHandle<T : IOpaqueDescriptor>(DescriptorHandle<T> handle,
    constexpr BindlessDescriptorOptions options = BindlessDescriptorOptions.VkMutable)
{
    // An acceleration structure's handle is its address.
    if (options == BindlessDescriptorOptions.VkMutable || T.kind == DescriptorKind.AccelerationStructure)
        return getDescriptorFromHandle(handle);
    static const uint binding = uint(__ownHeap<T>());
    return __resolveAtBinding(handle, binding);
}

[__op("resolve_handle")]
T __resolveAtBinding<T : IOpaqueDescriptor>(DescriptorHandle<T> handle, uint binding);

// Where descriptors of this type are, when each type of descriptor has a binding to itself.
DefaultVkBindlessBindings __ownHeap<T : IOpaqueDescriptor>()
{
    switch (T.kind)
    {
    case DescriptorKind.Sampler: return DefaultVkBindlessBindings.Sampler;
    case DescriptorKind.CombinedTextureSampler: return DefaultVkBindlessBindings.CombinedTextureSampler;
    case DescriptorKind.UniformTexelBuffer: return DefaultVkBindlessBindings.UniformTexelBuffer;
    case DescriptorKind.StorageTexelBuffer: return DefaultVkBindlessBindings.StorageTexelBuffer;
    case DescriptorKind.ConstantBuffer: return DefaultVkBindlessBindings.ConstantBuffer_Read;
    case DescriptorKind.StorageBuffer: return DefaultVkBindlessBindings.StorageBuffer_Read;
    case DescriptorKind.Texture:
        let isSampled = T.descriptorAccess == DescriptorAccess.Read;
        return isSampled ? DefaultVkBindlessBindings.SampledImage : DefaultVkBindlessBindings.StorageImage;
    default: return DefaultVkBindlessBindings.Unknown;
    }
}

[__op("non_uniform")]
DescriptorHandle<T> nonuniform<T : IOpaqueDescriptor>(DescriptorHandle<T> handle);

[__op("non_uniform")]
T NonUniformResourceIndex<T>(T index);

enum __DynamicResourceKind { General, Sampler }

// A binding that may be read as any type of resource, for `VK_EXT_mutable_descriptor_type`.
[__type("dynamic_resource")]
struct __DynamicResource<let kind : __DynamicResourceKind = __DynamicResourceKind.General>
{
    [ForceInline] T as<T : IOpaqueDescriptor>() { return asOpaqueDescriptor<T>(); }
    [ForceInline] T asOpaqueDescriptor<T : IOpaqueDescriptor>()
    {
        __target_switch
        {
        case spirv:
        case glsl:
            return __view<T>();
        }
    }
    [__op("resolve_handle")] T __view<T>();
}

extension<T : IOpaqueDescriptor> T
{
    [ForceInline] [__implicit_conversion(150)]
    __init<let kind : __DynamicResourceKind>(__DynamicResource<kind> resource) { return resource.as<T>(); }
}

// An entry of a heap, which becomes whatever resource it is assigned to.
struct UntypedResourceHandle
{
    uint index;
}

struct UntypedSamplerHandle
{
    uint index;
}

// Metal and the CPU name a resource by its address, so they have no heaps to index.
struct __ResourceHeap
{
    __subscript(uint index) -> UntypedResourceHandle
    {
        [require(glsl_hlsl_spirv_wgsl)] get { return UntypedResourceHandle(index); }
    }
}

struct __SamplerHeap
{
    __subscript(uint index) -> UntypedSamplerHandle
    {
        [require(glsl_hlsl_spirv_wgsl)] get { return UntypedSamplerHandle(index); }
    }
}

static const __ResourceHeap ResourceDescriptorHeap = {};
static const __SamplerHeap SamplerDescriptorHeap = {};

extension<T : IOpaqueDescriptor> T
{
    [__implicit_conversion(100)]
    __init(UntypedResourceHandle entry) { return getDescriptorFromHandle(DescriptorHandle<T>(entry)); }
}

extension<T : IOpaqueDescriptor> DescriptorHandle<T>
{
    [__implicit_conversion(100)]
    __init(UntypedResourceHandle entry)
    {
        static_assert(T.kind != DescriptorKind.Sampler, "a sampler comes from `SamplerDescriptorHeap`");
        return DescriptorHandle<T>(uint2(entry.index, 0));
    }
}

interface __ISamplerDescriptor : IOpaqueDescriptor {}

extension<T : __ISamplerDescriptor> T
{
    [__implicit_conversion(100)]
    __init(UntypedSamplerHandle entry) { return getDescriptorFromHandle(DescriptorHandle<T>(entry)); }
}

extension<T : __ISamplerDescriptor> DescriptorHandle<T>
{
    [__implicit_conversion(100)]
    __init(UntypedSamplerHandle entry) { return DescriptorHandle<T>(uint2(entry.index, 0)); }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
    let access : int, let isShadow : int, let isCombined : int, let format : int> _Texture<T, Shape, isArray, isMS,
    sampleCount, access, isShadow, isCombined, format> : IOpaqueDescriptor
{
    static const DescriptorKind kind = Shape.flavor == __ShapeBuffer.flavor
        ? (access == 0 ? DescriptorKind.UniformTexelBuffer : DescriptorKind.StorageTexelBuffer)
        : (isCombined == 0 ? DescriptorKind.Texture : DescriptorKind.CombinedTextureSampler);
    static const DescriptorAccess descriptorAccess = DescriptorAccess(access);
}

extension SamplerState : __ISamplerDescriptor
{
    static const DescriptorKind kind = DescriptorKind.Sampler;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension SamplerComparisonState : __ISamplerDescriptor
{
    static const DescriptorKind kind = DescriptorKind.Sampler;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension RaytracingAccelerationStructure : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.AccelerationStructure;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension<T, L : IBufferDataLayout> ConstantBuffer<T, L> : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.ConstantBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension<T, L : IBufferDataLayout> StructuredBuffer<T, L> : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L> : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
}

extension<T, L : IBufferDataLayout> RasterizerOrderedStructuredBuffer<T, L> : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.RasterizerOrdered;
}

extension<T, L : IBufferDataLayout> AppendStructuredBuffer<T, L> : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
}

extension<T, L : IBufferDataLayout> ConsumeStructuredBuffer<T, L> : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
}

extension ByteAddressBuffer : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.Read;
}

extension RWByteAddressBuffer : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.ReadWrite;
}

extension RasterizerOrderedByteAddressBuffer : IOpaqueDescriptor
{
    static const DescriptorKind kind = DescriptorKind.StorageBuffer;
    static const DescriptorAccess descriptorAccess = DescriptorAccess.RasterizerOrdered;
}
