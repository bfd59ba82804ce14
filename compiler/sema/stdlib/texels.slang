// Texels by their integer coordinates, and the sizes of textures.

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
    let isShadow : int, let isCombined : int, let format : int> _Texture<T, Shape, isArray, isMS, sampleCount, 0,
    isShadow, isCombined, format>
{
    [__op("texture_load")] T __load(__Texel location, int level);
    [__op("texture_load")] T __load(__Texel location, int level, __Offset offset);
    [__op("texture_load")] T __load(__Texel location, int level, __Offset offset, out uint status);
}

// A texture with levels takes the level as the last coordinate.
extension<T : ITexelElement, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape1D, isArray, 0, sampleCount, 0, isShadow, isCombined, format>
{
    T Load(vector<int, 1 + isArray + 1> location) { return __load(__cast<__Texel>(location), location[1 + isArray]); }
    T Load(vector<int, 1 + isArray + 1> location, __Offset offset)
    {
        return __load(__cast<__Texel>(location), location[1 + isArray], offset);
    }
    T Load(vector<int, 1 + isArray + 1> location, __Offset offset, out uint status)
    {
        return __load(__cast<__Texel>(location), location[1 + isArray], offset, status);
    }
    __subscript(__Index location) -> T { get { return __load(__Texel(location), 0); } }
}

extension<T : ITexelElement, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, isArray, 0, sampleCount, 0, isShadow, isCombined, format>
{
    T Load(vector<int, 2 + isArray + 1> location) { return __load(__cast<__Texel>(location), location[2 + isArray]); }
    T Load(vector<int, 2 + isArray + 1> location, __Offset offset)
    {
        return __load(__cast<__Texel>(location), location[2 + isArray], offset);
    }
    T Load(vector<int, 2 + isArray + 1> location, __Offset offset, out uint status)
    {
        return __load(__cast<__Texel>(location), location[2 + isArray], offset, status);
    }
    __subscript(__Index location) -> T { get { return __load(__Texel(location), 0); } }
}

extension<T : ITexelElement, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape3D, isArray, 0, sampleCount, 0, isShadow, isCombined, format>
{
    T Load(vector<int, 3 + isArray + 1> location) { return __load(__cast<__Texel>(location), location[3 + isArray]); }
    T Load(vector<int, 3 + isArray + 1> location, __Offset offset)
    {
        return __load(__cast<__Texel>(location), location[3 + isArray], offset);
    }
    T Load(vector<int, 3 + isArray + 1> location, __Offset offset, out uint status)
    {
        return __load(__cast<__Texel>(location), location[3 + isArray], offset, status);
    }
    __subscript(__Index location) -> T { get { return __load(__Texel(location), 0); } }
}

extension<T : ITexelElement, let isArray : int, let isMS : int, let sampleCount : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, __ShapeBuffer, isArray, isMS, sampleCount, 0, isShadow,
    isCombined, format>
{
    [__op("texture_load")] T Load(int location);
    [__op("texture_load")] T Load(int location, out uint status);
    __subscript(uint location) -> T { get { return Load(int(location)); } }
}

extension<T : ITexelElement, let isArray : int, let sampleCount : int, let access : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, __Shape2D, isArray, 1, sampleCount, access, isShadow,
    isCombined, format>
{
    [__op("texture_load")] T Load(__Texel location, int sampleIndex);
    [__op("texture_load")] T Load(__Texel location, int sampleIndex, __Offset offset);
    [__op("texture_load")] T Load(__Texel location, int sampleIndex, __Offset offset, out uint status);
    T Load(vector<int, 3 + isArray> location) { return Load(__cast<__Texel>(location), location[2 + isArray]); }
}

extension<T : ITexelElement, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, isArray, 1, sampleCount, 0, isShadow, isCombined, format>
{
    __subscript(__Index location) -> T { get { return Load(__Texel(location), 0); } }
    __subscript(__Index location, int sampleIndex) -> T { get { return Load(__Texel(location), sampleIndex); } }
}

extension<T : ITexelElement, let isArray : int, let sampleCount : int, let access : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, __Shape2D, isArray, 1, sampleCount, access, isShadow,
    isCombined, format>
{
    [__on("hlsl", ".GetSamplePosition")] float2 GetSamplePosition(int sampleIndex);
}

extension<T : ITexelElement, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, isArray, 1, sampleCount, 1, isShadow, isCombined, format>
{
    __subscript(__Index location, int sampleIndex) -> T { [nonmutating] [__op("texture_texel")] ref; }
    [__op("texture_store")] void Store(__Index location, int sampleIndex, T value);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 1, isShadow, isCombined, format>
{
    [__op("texture_load")] T Load(__Texel location);
    [__op("texture_load")] T Load(__Texel location, out uint status);
    T Load(__Texel location, __Texel offset) { return Load(location + offset); }
    T Load(__Texel location, __Texel offset, out uint status) { return Load(location + offset, status); }
    [__op("texture_store")] void Store(__Index location, T value);
    __subscript(__Index location) -> T { [nonmutating] [__op("texture_texel")] ref; }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 3, isShadow, isCombined, format>
{
    [__op("texture_load")] T Load(__Texel location);
    [__op("texture_load")] T Load(__Texel location, out uint status);
    T Load(__Texel location, __Texel offset) { return Load(location + offset); }
    T Load(__Texel location, __Texel offset, out uint status) { return Load(location + offset, status); }
    [__op("texture_store")] void Store(__Index location, T value);
    __subscript(__Index location) -> T { [nonmutating] [__op("texture_texel")] ref; }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 2, isShadow, isCombined, format>
{
    [__op("texture_store")] void Store(__Index location, T value);
    __subscript(__Index location) -> T { [nonmutating] [__op("texture_texel")] ref; }
}

extension<Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<float, Shape, isArray, 0, sampleCount, 1, isShadow, isCombined, format>
{
    float InterlockedAddF32(__Index location, float value) { return __atomic_add(this[location], value); }
    void InterlockedAddF32(__Index location, float value, out float old) { old = InterlockedAddF32(location, value); }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
    let access : int, let isShadow : int, let isCombined : int, let format : int> _Texture<T, Shape, isArray, isMS,
    sampleCount, access, isShadow, isCombined, format>
{
    [__op("texture_size")] __Size __size();
    [__op("texture_size")] __Size __size(uint level);
    [__op("texture_level_count")] uint __levelCount();
    [__op("texture_sample_count")] uint __sampleCount();
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __ShapeBuffer, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A>(out A width)
    {
        let size = __size();
        width = __cast<A>(size[0]);
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape1D, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A>(out A width)
    {
        let size = __size();
        width = __cast<A>(size[0]);
    }
    void GetDimensions<A, B>(uint level, out A width, out B levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        levels = __cast<B>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape1D, 1, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B>(out A width, out B layers)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        layers = __cast<B>(size[1]);
    }
    void GetDimensions<A, B, C>(uint level, out A width, out B layers, out C levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        layers = __cast<B>(size[1]);
        levels = __cast<C>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B>(out A width, out B height)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
    }
    void GetDimensions<A, B, C>(uint level, out A width, out B height, out C levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        levels = __cast<C>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, 1, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B, C>(out A width, out B height, out C layers)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        layers = __cast<C>(size[2]);
    }
    void GetDimensions<A, B, C, D>(uint level, out A width, out B height, out C layers, out D levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        layers = __cast<C>(size[2]);
        levels = __cast<D>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape3D, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B, C>(out A width, out B height, out C depth)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        depth = __cast<C>(size[2]);
    }
    void GetDimensions<A, B, C, D>(uint level, out A width, out B height, out C depth, out D levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        depth = __cast<C>(size[2]);
        levels = __cast<D>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __ShapeCube, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B>(out A width, out B height)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
    }
    void GetDimensions<A, B, C>(uint level, out A width, out B height, out C levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        levels = __cast<C>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __ShapeCube, 1, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B, C>(out A width, out B height, out C layers)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        layers = __cast<C>(size[2]);
    }
    void GetDimensions<A, B, C, D>(uint level, out A width, out B height, out C layers, out D levels)
    {
        let size = __size(level);
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        layers = __cast<C>(size[2]);
        levels = __cast<D>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, 0, 1, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B, C>(out A width, out B height, out C samples)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        samples = __cast<C>(__sampleCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int,
    let format : int> _Texture<T, __Shape2D, 1, 1, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<A, B, C, D>(out A width, out B height, out C layers, out D samples)
    {
        let size = __size();
        width = __cast<A>(size[0]);
        height = __cast<B>(size[1]);
        layers = __cast<C>(size[2]);
        samples = __cast<D>(__sampleCount());
    }
}

// `texture.mips[level][location]`
extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let isCombined : int, let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, isCombined, format>
{
    struct __Level
    {
        _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, isCombined, format> texture;
        int level;
        __subscript(__Texel location) -> T { get { return texture.__load(location, level); } }
    }

    struct __Levels
    {
        _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, isCombined, format> texture;
        __subscript(int level) -> __Level { get { return __Level(texture, level); } }
    }

    property mips : __Levels { get { return __Levels(this); } }
}

// `texture.sample[sampleIndex][location]`
extension<T : ITexelElement, let isArray : int, let sampleCount : int, let access : int, let isShadow : int,
    let isCombined : int, let format : int>
    _Texture<T, __Shape2D, isArray, 1, sampleCount, access, isShadow, isCombined, format>
{
    struct __Sample
    {
        _Texture<T, __Shape2D, isArray, 1, sampleCount, access, isShadow, isCombined, format> texture;
        int index;
        __subscript(__Texel location) -> T { get { return texture.Load(location, index); } }
    }

    struct __Samples
    {
        _Texture<T, __Shape2D, isArray, 1, sampleCount, access, isShadow, isCombined, format> texture;
        __subscript(int index) -> __Sample { get { return __Sample(texture, index); } }
    }

    property sample : __Samples { get { return __Samples(this); } }
}
