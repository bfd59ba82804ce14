// Reads of one channel from the four texels around a location.

// The last parameter of each gather, which only ever takes its default.
enum __Channel { Red, Green, Blue, Alpha }

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")] __Four Gather(SamplerState sampler, __Location location);
    [__op("texture_gather")] __Four Gather(SamplerState sampler, __Location location, __Offset offset);
    [__op("texture_gather")] __Four Gather(SamplerState sampler, __Location location, __Offset offset, out uint status);
    __Four Gather(SamplerState sampler, __Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(sampler, location, { a, b, c, d }, __Channel.Red);
    }
    [__op("texture_gather")]
    __Four __gather(SamplerState sampler, __Location location, int2 offsets[4], __Channel component);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four Gather(__Location location);
    [__op("texture_gather")] __Four Gather(__Location location, __Offset offset);
    [__op("texture_gather")] __Four Gather(__Location location, __Offset offset, out uint status);
    __Four Gather(__Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, { a, b, c, d }, __Channel.Red);
    }
    [__op("texture_gather")] __Four __gather(__Location location, int2 offsets[4], __Channel component);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")] __Four GatherRed(SamplerState sampler, __Location location);
    [__op("texture_gather")] __Four GatherRed(SamplerState sampler, __Location location, __Offset offset);
    [__op("texture_gather")]
    __Four GatherRed(SamplerState sampler, __Location location, __Offset offset, out uint status);
    __Four GatherRed(SamplerState sampler, __Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(sampler, location, { a, b, c, d }, __Channel.Red);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four GatherRed(__Location location);
    [__op("texture_gather")] __Four GatherRed(__Location location, __Offset offset);
    [__op("texture_gather")] __Four GatherRed(__Location location, __Offset offset, out uint status);
    __Four GatherRed(__Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, { a, b, c, d }, __Channel.Red);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")]
    __Four GatherGreen(SamplerState sampler, __Location location, __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherGreen(SamplerState sampler, __Location location, __Offset offset,
        __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherGreen(SamplerState sampler, __Location location, __Offset offset, out uint status,
        __Channel component = __Channel.Green);
    __Four GatherGreen(SamplerState sampler, __Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(sampler, location, { a, b, c, d }, __Channel.Green);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four GatherGreen(__Location location, __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherGreen(__Location location, __Offset offset, __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherGreen(__Location location, __Offset offset, out uint status, __Channel component = __Channel.Green);
    __Four GatherGreen(__Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, { a, b, c, d }, __Channel.Green);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")]
    __Four GatherBlue(SamplerState sampler, __Location location, __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherBlue(SamplerState sampler, __Location location, __Offset offset, __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherBlue(SamplerState sampler, __Location location, __Offset offset, out uint status,
        __Channel component = __Channel.Blue);
    __Four GatherBlue(SamplerState sampler, __Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(sampler, location, { a, b, c, d }, __Channel.Blue);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four GatherBlue(__Location location, __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherBlue(__Location location, __Offset offset, __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherBlue(__Location location, __Offset offset, out uint status, __Channel component = __Channel.Blue);
    __Four GatherBlue(__Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, { a, b, c, d }, __Channel.Blue);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")]
    __Four GatherAlpha(SamplerState sampler, __Location location, __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherAlpha(SamplerState sampler, __Location location, __Offset offset,
        __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherAlpha(SamplerState sampler, __Location location, __Offset offset, out uint status,
        __Channel component = __Channel.Alpha);
    __Four GatherAlpha(SamplerState sampler, __Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(sampler, location, { a, b, c, d }, __Channel.Alpha);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four GatherAlpha(__Location location, __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherAlpha(__Location location, __Offset offset, __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherAlpha(__Location location, __Offset offset, out uint status, __Channel component = __Channel.Alpha);
    __Four GatherAlpha(__Location location, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, { a, b, c, d }, __Channel.Alpha);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")] __Four GatherCmp(SamplerComparisonState sampler, __Location location, float compare);
    [__op("texture_gather")]
    __Four GatherCmp(SamplerComparisonState sampler, __Location location, float compare, __Offset offset);
    [__op("texture_gather")]
    __Four GatherCmp(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        out uint status);
    __Four GatherCmp(SamplerComparisonState sampler, __Location location, float compare, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(sampler, location, compare, { a, b, c, d }, __Channel.Red);
    }
    [__op("texture_gather")]
    __Four __gather(SamplerComparisonState sampler, __Location location, float compare, int2 offsets[4],
        __Channel component);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four GatherCmp(__Location location, float compare);
    [__op("texture_gather")] __Four GatherCmp(__Location location, float compare, __Offset offset);
    [__op("texture_gather")] __Four GatherCmp(__Location location, float compare, __Offset offset, out uint status);
    __Four GatherCmp(__Location location, float compare, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, compare, { a, b, c, d }, __Channel.Red);
    }
    [__op("texture_gather")] __Four __gather(__Location location, float compare, int2 offsets[4], __Channel component);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")] __Four GatherCmpRed(SamplerComparisonState sampler, __Location location, float compare);
    [__op("texture_gather")]
    __Four GatherCmpRed(SamplerComparisonState sampler, __Location location, float compare, __Offset offset);
    [__op("texture_gather")]
    __Four GatherCmpRed(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        out uint status);
    __Four GatherCmpRed(SamplerComparisonState sampler, __Location location, float compare, int2 a, int2 b, int2 c,
        int2 d)
    {
        return __gather(sampler, location, compare, { a, b, c, d }, __Channel.Red);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")] __Four GatherCmpRed(__Location location, float compare);
    [__op("texture_gather")] __Four GatherCmpRed(__Location location, float compare, __Offset offset);
    [__op("texture_gather")] __Four GatherCmpRed(__Location location, float compare, __Offset offset, out uint status);
    __Four GatherCmpRed(__Location location, float compare, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, compare, { a, b, c, d }, __Channel.Red);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")]
    __Four GatherCmpGreen(SamplerComparisonState sampler, __Location location, float compare,
        __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherCmpGreen(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherCmpGreen(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        out uint status, __Channel component = __Channel.Green);
    __Four GatherCmpGreen(SamplerComparisonState sampler, __Location location, float compare, int2 a, int2 b, int2 c,
        int2 d)
    {
        return __gather(sampler, location, compare, { a, b, c, d }, __Channel.Green);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")]
    __Four GatherCmpGreen(__Location location, float compare, __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherCmpGreen(__Location location, float compare, __Offset offset, __Channel component = __Channel.Green);
    [__op("texture_gather")]
    __Four GatherCmpGreen(__Location location, float compare, __Offset offset, out uint status,
        __Channel component = __Channel.Green);
    __Four GatherCmpGreen(__Location location, float compare, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, compare, { a, b, c, d }, __Channel.Green);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")]
    __Four GatherCmpBlue(SamplerComparisonState sampler, __Location location, float compare,
        __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherCmpBlue(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherCmpBlue(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        out uint status, __Channel component = __Channel.Blue);
    __Four GatherCmpBlue(SamplerComparisonState sampler, __Location location, float compare, int2 a, int2 b, int2 c,
        int2 d)
    {
        return __gather(sampler, location, compare, { a, b, c, d }, __Channel.Blue);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")]
    __Four GatherCmpBlue(__Location location, float compare, __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherCmpBlue(__Location location, float compare, __Offset offset, __Channel component = __Channel.Blue);
    [__op("texture_gather")]
    __Four GatherCmpBlue(__Location location, float compare, __Offset offset, out uint status,
        __Channel component = __Channel.Blue);
    __Four GatherCmpBlue(__Location location, float compare, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, compare, { a, b, c, d }, __Channel.Blue);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_gather")]
    __Four GatherCmpAlpha(SamplerComparisonState sampler, __Location location, float compare,
        __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherCmpAlpha(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherCmpAlpha(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        out uint status, __Channel component = __Channel.Alpha);
    __Four GatherCmpAlpha(SamplerComparisonState sampler, __Location location, float compare, int2 a, int2 b, int2 c,
        int2 d)
    {
        return __gather(sampler, location, compare, { a, b, c, d }, __Channel.Alpha);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_gather")]
    __Four GatherCmpAlpha(__Location location, float compare, __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherCmpAlpha(__Location location, float compare, __Offset offset, __Channel component = __Channel.Alpha);
    [__op("texture_gather")]
    __Four GatherCmpAlpha(__Location location, float compare, __Offset offset, out uint status,
        __Channel component = __Channel.Alpha);
    __Four GatherCmpAlpha(__Location location, float compare, int2 a, int2 b, int2 c, int2 d)
    {
        return __gather(location, compare, { a, b, c, d }, __Channel.Alpha);
    }
}
