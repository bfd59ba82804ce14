// Sampler feedback, which only HLSL has.

struct SAMPLER_FEEDBACK_MIN_MIP : ITexelElement
{
    typealias Element = uint;
    static const int elementCount = 1;
    __init(uint value) {}
}

struct SAMPLER_FEEDBACK_MIP_REGION_USED : ITexelElement
{
    typealias Element = uint;
    static const int elementCount = 1;
    __init(uint value) {}
}

typealias FeedbackTexture2D<T : ITexelElement> = _Texture<T, __Shape2D, 0, 0, 0, 4, 0, 0, 0>;
typealias FeedbackTexture2DArray<T : ITexelElement> = _Texture<T, __Shape2D, 1, 0, 0, 4, 0, 0, 0>;

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int,
    let isShadow : int, let isCombined : int, let format : int> _Texture<T, Shape, isArray, isMS, sampleCount, 4,
    isShadow, isCombined, format>
{
    [__effects] [__on("hlsl", ".WriteSamplerFeedback")]
    void WriteSamplerFeedback<S>(S texture, SamplerState sampler, __Location location, float minLevel = 0.0);
    [__effects] [__on("hlsl", ".WriteSamplerFeedbackBias")]
    void WriteSamplerFeedbackBias<S>(S texture, SamplerState sampler, __Location location, float bias,
        float minLevel = 0.0);
    [__effects] [__on("hlsl", ".WriteSamplerFeedbackGrad")]
    void WriteSamplerFeedbackGrad<S>(S texture, SamplerState sampler, __Location location, float2 gradientX,
        float2 gradientY, float minLevel = 0.0);
    [__effects] [__on("hlsl", ".WriteSamplerFeedbackLevel")]
    void WriteSamplerFeedbackLevel<S>(S texture, SamplerState sampler, __Location location, float level);
}
