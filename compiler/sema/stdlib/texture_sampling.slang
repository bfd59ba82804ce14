// Filtered reads of a texture, with a sampler of its own and then combined with one.

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")] T Sample(SamplerState sampler, __Location location);
    [__op("texture_sample")] T Sample(SamplerState sampler, __Location location, __Offset offset);
    [__op("texture_sample")] T Sample(SamplerState sampler, __Location location, __Offset offset, float minLevel);
    [__op("texture_sample")]
    T Sample(SamplerState sampler, __Location location, __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] T Sample(__Location location);
    [__op("texture_sample")] T Sample(__Location location, __Offset offset);
    [__op("texture_sample")] T Sample(__Location location, __Offset offset, float minLevel);
    [__op("texture_sample")] T Sample(__Location location, __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")] T SampleBias(SamplerState sampler, __Location location, float bias);
    [__op("texture_sample")] T SampleBias(SamplerState sampler, __Location location, float bias, __Offset offset);
    [__op("texture_sample")]
    T SampleBias(SamplerState sampler, __Location location, float bias, __Offset offset, float minLevel);
    [__op("texture_sample")]
    T SampleBias(SamplerState sampler, __Location location, float bias, __Offset offset, float minLevel,
        out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] T SampleBias(__Location location, float bias);
    [__op("texture_sample")] T SampleBias(__Location location, float bias, __Offset offset);
    [__op("texture_sample")] T SampleBias(__Location location, float bias, __Offset offset, float minLevel);
    [__op("texture_sample")]
    T SampleBias(__Location location, float bias, __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")] T SampleLevel(SamplerState sampler, __Location location, float level);
    [__op("texture_sample")] T SampleLevel(SamplerState sampler, __Location location, float level, __Offset offset);
    [__op("texture_sample")]
    T SampleLevel(SamplerState sampler, __Location location, float level, __Offset offset, out uint status);
    T SampleLevelZero(SamplerState sampler, __Location location) { return SampleLevel(sampler, location, 0.0); }
    T SampleLevelZero(SamplerState sampler, __Location location, __Offset offset)
    {
        return SampleLevel(sampler, location, 0.0, offset);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] T SampleLevel(__Location location, float level);
    [__op("texture_sample")] T SampleLevel(__Location location, float level, __Offset offset);
    [__op("texture_sample")] T SampleLevel(__Location location, float level, __Offset offset, out uint status);
    T SampleLevelZero(__Location location) { return SampleLevel(location, 0.0); }
    T SampleLevelZero(__Location location, __Offset offset) { return SampleLevel(location, 0.0, offset); }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")]
    T SampleGrad(SamplerState sampler, __Location location, __Gradient gradientX, __Gradient gradientY);
    [__op("texture_sample")]
    T SampleGrad(SamplerState sampler, __Location location, __Gradient gradientX, __Gradient gradientY,
        __Offset offset);
    [__op("texture_sample")]
    T SampleGrad(SamplerState sampler, __Location location, __Gradient gradientX, __Gradient gradientY,
        __Offset offset, float minLevel);
    [__op("texture_sample")]
    T SampleGrad(SamplerState sampler, __Location location, __Gradient gradientX, __Gradient gradientY,
        __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] T SampleGrad(__Location location, __Gradient gradientX, __Gradient gradientY);
    [__op("texture_sample")]
    T SampleGrad(__Location location, __Gradient gradientX, __Gradient gradientY, __Offset offset);
    [__op("texture_sample")]
    T SampleGrad(__Location location, __Gradient gradientX, __Gradient gradientY, __Offset offset, float minLevel);
    [__op("texture_sample")]
    T SampleGrad(__Location location, __Gradient gradientX, __Gradient gradientY, __Offset offset, float minLevel,
        out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")] float SampleCmp(SamplerComparisonState sampler, __Location location, float compare);
    [__op("texture_sample")]
    float SampleCmp(SamplerComparisonState sampler, __Location location, float compare, __Offset offset);
    [__op("texture_sample")]
    float SampleCmp(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        float minLevel);
    [__op("texture_sample")]
    float SampleCmp(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] float SampleCmp(__Location location, float compare);
    [__op("texture_sample")] float SampleCmp(__Location location, float compare, __Offset offset);
    [__op("texture_sample")] float SampleCmp(__Location location, float compare, __Offset offset, float minLevel);
    [__op("texture_sample")]
    float SampleCmp(__Location location, float compare, __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")]
    float SampleCmpBias(SamplerComparisonState sampler, __Location location, float compare, float bias);
    [__op("texture_sample")]
    float SampleCmpBias(SamplerComparisonState sampler, __Location location, float compare, float bias,
        __Offset offset);
    [__op("texture_sample")]
    float SampleCmpBias(SamplerComparisonState sampler, __Location location, float compare, float bias,
        __Offset offset, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] float SampleCmpBias(__Location location, float compare, float bias);
    [__op("texture_sample")] float SampleCmpBias(__Location location, float compare, float bias, __Offset offset);
    [__op("texture_sample")]
    float SampleCmpBias(__Location location, float compare, float bias, __Offset offset, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")]
    float SampleCmpLevel(SamplerComparisonState sampler, __Location location, float compare, float level);
    [__op("texture_sample")]
    float SampleCmpLevel(SamplerComparisonState sampler, __Location location, float compare, float level,
        __Offset offset);
    [__op("texture_sample")]
    float SampleCmpLevel(SamplerComparisonState sampler, __Location location, float compare, float level,
        __Offset offset, out uint status);
    float SampleCmpLevelZero(SamplerComparisonState sampler, __Location location, float compare)
    {
        return SampleCmpLevel(sampler, location, compare, 0.0);
    }
    float SampleCmpLevelZero(SamplerComparisonState sampler, __Location location, float compare, __Offset offset)
    {
        return SampleCmpLevel(sampler, location, compare, 0.0, offset);
    }
    float SampleCmpLevelZero(SamplerComparisonState sampler, __Location location, float compare, __Offset offset,
        out uint status)
    {
        return SampleCmpLevel(sampler, location, compare, 0.0, offset, status);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")] float SampleCmpLevel(__Location location, float compare, float level);
    [__op("texture_sample")] float SampleCmpLevel(__Location location, float compare, float level, __Offset offset);
    [__op("texture_sample")]
    float SampleCmpLevel(__Location location, float compare, float level, __Offset offset, out uint status);
    float SampleCmpLevelZero(__Location location, float compare) { return SampleCmpLevel(location, compare, 0.0); }
    float SampleCmpLevelZero(__Location location, float compare, __Offset offset)
    {
        return SampleCmpLevel(location, compare, 0.0, offset);
    }
    float SampleCmpLevelZero(__Location location, float compare, __Offset offset, out uint status)
    {
        return SampleCmpLevel(location, compare, 0.0, offset, status);
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_sample")]
    float SampleCmpGrad(SamplerComparisonState sampler, __Location location, float compare, __Gradient gradientX,
        __Gradient gradientY);
    [__op("texture_sample")]
    float SampleCmpGrad(SamplerComparisonState sampler, __Location location, float compare, __Gradient gradientX,
        __Gradient gradientY, __Offset offset);
    [__op("texture_sample")]
    float SampleCmpGrad(SamplerComparisonState sampler, __Location location, float compare, __Gradient gradientX,
        __Gradient gradientY, __Offset offset, float minLevel);
    [__op("texture_sample")]
    float SampleCmpGrad(SamplerComparisonState sampler, __Location location, float compare, __Gradient gradientX,
        __Gradient gradientY, __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_sample")]
    float SampleCmpGrad(__Location location, float compare, __Gradient gradientX, __Gradient gradientY);
    [__op("texture_sample")]
    float SampleCmpGrad(__Location location, float compare, __Gradient gradientX, __Gradient gradientY,
        __Offset offset);
    [__op("texture_sample")]
    float SampleCmpGrad(__Location location, float compare, __Gradient gradientX, __Gradient gradientY,
        __Offset offset, float minLevel);
    [__op("texture_sample")]
    float SampleCmpGrad(__Location location, float compare, __Gradient gradientX, __Gradient gradientY,
        __Offset offset, float minLevel, out uint status);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    [__op("texture_level_of_detail")] float2 __levelOfDetail(SamplerState sampler, __Gradient location);
    float CalculateLevelOfDetail(SamplerState sampler, __Gradient location)
    {
        return __levelOfDetail(sampler, location).x;
    }
    float CalculateLevelOfDetailUnclamped(SamplerState sampler, __Gradient location)
    {
        return __levelOfDetail(sampler, location).y;
    }
    [__op("texture_level_of_detail")] float2 __levelOfDetail(SamplerComparisonState sampler, __Gradient location);
    float CalculateLevelOfDetail(SamplerComparisonState sampler, __Gradient location)
    {
        return __levelOfDetail(sampler, location).x;
    }
    float CalculateLevelOfDetailUnclamped(SamplerComparisonState sampler, __Gradient location)
    {
        return __levelOfDetail(sampler, location).y;
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let format : int> _Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    [__op("texture_level_of_detail")] float2 __levelOfDetail(__Gradient location);
    float CalculateLevelOfDetail(__Gradient location) { return __levelOfDetail(location).x; }
    float CalculateLevelOfDetailUnclamped(__Gradient location) { return __levelOfDetail(location).y; }
}
