// Texture and sampler types.

interface ITexelElement
{
    associatedtype Element : __BuiltinArithmeticType;
    static const int elementCount;
    __init(Element value);
}

extension<T : __BuiltinArithmeticType> T : ITexelElement
{
    typealias Element = T;
    static const int elementCount = 1;
}

extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : ITexelElement
{
    typealias Element = T;
    static const int elementCount = N;
}

// A coordinate has `dimensions` elements; an offset or a size has `planeDimensions`.
interface __ITextureShape
{
    static const int flavor;
    static const int dimensions;
    static const int planeDimensions;
}

struct __Shape1D : __ITextureShape
{
    static const int flavor = 1;
    static const int dimensions = 1;
    static const int planeDimensions = 1;
}

struct __Shape2D : __ITextureShape
{
    static const int flavor = 2;
    static const int dimensions = 2;
    static const int planeDimensions = 2;
}

struct __Shape3D : __ITextureShape
{
    static const int flavor = 3;
    static const int dimensions = 3;
    static const int planeDimensions = 3;
}

struct __ShapeCube : __ITextureShape
{
    static const int flavor = 4;
    static const int dimensions = 3;
    static const int planeDimensions = 2;
}

struct __ShapeBuffer : __ITextureShape
{
    static const int flavor = 5;
    static const int dimensions = 1;
    static const int planeDimensions = 1;
}

[__type("texture")]
struct _Texture<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
    let access : int, let isShadow : int, let isCombined : int, let format : int>
{
    typealias __Location = vector<float, Shape.dimensions + isArray>;
    typealias __Texel = vector<int, Shape.dimensions + isArray>;
    typealias __Index = vector<uint, Shape.dimensions + isArray>;
    typealias __Offset = vector<int, Shape.planeDimensions>;
    typealias __Gradient = vector<float, Shape.dimensions>;
    typealias __Size = vector<uint, Shape.planeDimensions + isArray>;
    typealias __Four = vector<T.Element, 4>;
}

[__type("sampler")]
struct SamplerState {}

[__type("sampler", "comparison")]
struct SamplerComparisonState {}

typealias Texture1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 0, 0, sampleCount, 0, 0, 0, format>;
typealias Texture1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 1, 0, sampleCount, 0, 0, 0, format>;
typealias Texture2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 0, sampleCount, 0, 0, 0, format>;
typealias texture2D = Texture2D<float4>;
typealias Texture2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 0, sampleCount, 0, 0, 0, format>;
typealias Texture2DMS<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 1, sampleCount, 0, 0, 0, format>;
typealias Texture2DMSArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 1, sampleCount, 0, 0, 0, format>;
typealias Texture3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape3D, 0, 0, sampleCount, 0, 0, 0, format>;
typealias TextureCube<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __ShapeCube, 0, 0, sampleCount, 0, 0, 0, format>;
typealias TextureCubeArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __ShapeCube, 1, 0, sampleCount, 0, 0, 0, format>;

typealias RWTexture1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 0, 0, sampleCount, 1, 0, 0, format>;
typealias RWTexture1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 1, 0, sampleCount, 1, 0, 0, format>;
typealias RWTexture2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 0, sampleCount, 1, 0, 0, format>;
typealias RWTexture2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 0, sampleCount, 1, 0, 0, format>;
typealias RWTexture2DMS<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 1, sampleCount, 1, 0, 0, format>;
typealias RWTexture2DMSArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 1, sampleCount, 1, 0, 0, format>;
typealias RWTexture3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape3D, 0, 0, sampleCount, 1, 0, 0, format>;

typealias WTexture1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 0, 0, sampleCount, 2, 0, 0, format>;
typealias WTexture1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 1, 0, sampleCount, 2, 0, 0, format>;
typealias WTexture2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 0, sampleCount, 2, 0, 0, format>;
typealias WTexture2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 0, sampleCount, 2, 0, 0, format>;
typealias WTexture3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape3D, 0, 0, sampleCount, 2, 0, 0, format>;

typealias RasterizerOrderedTexture1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 0, 0, sampleCount, 3, 0, 0, format>;
typealias RasterizerOrderedTexture1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 1, 0, sampleCount, 3, 0, 0, format>;
typealias RasterizerOrderedTexture2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 0, sampleCount, 3, 0, 0, format>;
typealias RasterizerOrderedTexture2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 0, sampleCount, 3, 0, 0, format>;
typealias RasterizerOrderedTexture3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape3D, 0, 0, sampleCount, 3, 0, 0, format>;

typealias Sampler1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 0, 0, sampleCount, 0, 0, 1, format>;
typealias Sampler1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape1D, 1, 0, sampleCount, 0, 0, 1, format>;
typealias Sampler2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 0, sampleCount, 0, 0, 1, format>;
typealias Sampler2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 0, sampleCount, 0, 0, 1, format>;
typealias Sampler2DMS<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 0, 1, sampleCount, 0, 0, 1, format>;
typealias Sampler2DMSArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape2D, 1, 1, sampleCount, 0, 0, 1, format>;
typealias Sampler3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __Shape3D, 0, 0, sampleCount, 0, 0, 1, format>;
typealias SamplerCube<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __ShapeCube, 0, 0, sampleCount, 0, 0, 1, format>;
typealias SamplerCubeArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    _Texture<T, __ShapeCube, 1, 0, sampleCount, 0, 0, 1, format>;

typealias DepthTexture1D<let format : int = 0> = _Texture<float, __Shape1D, 0, 0, 0, 0, 1, 0, format>;
typealias DepthTexture1DArray<let format : int = 0> = _Texture<float, __Shape1D, 1, 0, 0, 0, 1, 0, format>;
typealias DepthTexture2D<let format : int = 0> = _Texture<float, __Shape2D, 0, 0, 0, 0, 1, 0, format>;
typealias DepthTexture2DArray<let format : int = 0> = _Texture<float, __Shape2D, 1, 0, 0, 0, 1, 0, format>;
typealias DepthTexture2DMS<let format : int = 0> = _Texture<float, __Shape2D, 0, 1, 0, 0, 1, 0, format>;
typealias DepthTexture2DMSArray<let format : int = 0> = _Texture<float, __Shape2D, 1, 1, 0, 0, 1, 0, format>;
typealias DepthTexture3D<let format : int = 0> = _Texture<float, __Shape3D, 0, 0, 0, 0, 1, 0, format>;
typealias DepthTextureCube<let format : int = 0> = _Texture<float, __ShapeCube, 0, 0, 0, 0, 1, 0, format>;
typealias DepthTextureCubeArray<let format : int = 0> = _Texture<float, __ShapeCube, 1, 0, 0, 0, 1, 0, format>;

typealias Sampler1DShadow<let format : int = 0> = _Texture<float, __Shape1D, 0, 0, 0, 0, 1, 1, format>;
typealias Sampler1DArrayShadow<let format : int = 0> = _Texture<float, __Shape1D, 1, 0, 0, 0, 1, 1, format>;
typealias Sampler2DShadow<let format : int = 0> = _Texture<float, __Shape2D, 0, 0, 0, 0, 1, 1, format>;
typealias Sampler2DArrayShadow<let format : int = 0> = _Texture<float, __Shape2D, 1, 0, 0, 0, 1, 1, format>;
typealias Sampler3DShadow<let format : int = 0> = _Texture<float, __Shape3D, 0, 0, 0, 0, 1, 1, format>;
typealias SamplerCubeShadow<let format : int = 0> = _Texture<float, __ShapeCube, 0, 0, 0, 0, 1, 1, format>;
typealias SamplerCubeArrayShadow<let format : int = 0> = _Texture<float, __ShapeCube, 1, 0, 0, 0, 1, 1, format>;

typealias Buffer<T : ITexelElement, let format : int = 0> =
    _Texture<T, __ShapeBuffer, 0, 0, 0, 0, 0, 0, format>;
typealias RWBuffer<T : ITexelElement, let format : int = 0> =
    _Texture<T, __ShapeBuffer, 0, 0, 0, 1, 0, 0, format>;
typealias RasterizerOrderedBuffer<T : ITexelElement = float4, let format : int = 0> =
    _Texture<T, __ShapeBuffer, 0, 0, 0, 3, 0, 0, format>;

[__type("subpass_input")]
struct SubpassInput<T = float4>
{
    [__stages("fragment")] T SubpassLoad() { return __load(int2(0)); }
    [__op("texture_load")] T __load(int2 location);
}

[__type("subpass_input", "multisampled")]
struct SubpassInputMS<T = float4>
{
    [__stages("fragment")] T SubpassLoad(int sampleIndex) { return __load(int2(0), sampleIndex); }
    [__op("texture_load")] T __load(int2 location, int sampleIndex);
}

[__on("spirv", "OpImageSparseTexelsResident")] [__on("hlsl", "CheckAccessFullyMapped")]
[__on("glsl", "+GL_ARB_sparse_texture2 sparseTexelsResidentARB(int($0))")]
bool CheckAccessFullyMapped(uint status);

// A texture that is written has no use for a sampler.
typealias RWSampler1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture1D<T, sampleCount, format>;
typealias RWSampler1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture1DArray<T, sampleCount, format>;
typealias RWSampler2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture2D<T, sampleCount, format>;
typealias RWSampler2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture2DArray<T, sampleCount, format>;
typealias RWSampler2DMS<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture2DMS<T, sampleCount, format>;
typealias RWSampler2DMSArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture2DMSArray<T, sampleCount, format>;
typealias RWSampler3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RWTexture3D<T, sampleCount, format>;
typealias WSampler1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    WTexture1D<T, sampleCount, format>;
typealias WSampler1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    WTexture1DArray<T, sampleCount, format>;
typealias WSampler2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    WTexture2D<T, sampleCount, format>;
typealias WSampler2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    WTexture2DArray<T, sampleCount, format>;
typealias WSampler3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    WTexture3D<T, sampleCount, format>;
typealias RasterizerOrderedSampler1D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RasterizerOrderedTexture1D<T, sampleCount, format>;
typealias RasterizerOrderedSampler1DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RasterizerOrderedTexture1DArray<T, sampleCount, format>;
typealias RasterizerOrderedSampler2D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RasterizerOrderedTexture2D<T, sampleCount, format>;
typealias RasterizerOrderedSampler2DArray<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RasterizerOrderedTexture2DArray<T, sampleCount, format>;
typealias RasterizerOrderedSampler3D<T : ITexelElement = float4, let sampleCount : int = 0, let format : int = 0> =
    RasterizerOrderedTexture3D<T, sampleCount, format>;

typealias Sampler2DMSShadow<let format : int = 0> = _Texture<float, __Shape2D, 0, 1, 0, 0, 1, 1, format>;
typealias Sampler2DMSArrayShadow<let format : int = 0> = _Texture<float, __Shape2D, 1, 1, 0, 0, 1, 1, format>;
