// Which texels a sample would read: `VK_NV_shader_image_footprint`, for SPIR-V.

typealias FootprintGranularity = uint;
typealias TextureFootprint2D = TextureFootprint<2>;
typealias TextureFootprint3D = TextureFootprint<3>;

// The fields are those of the instruction's result, in its order.
struct TextureFootprint<let N : int>
{
    typealias Granularity = FootprintGranularity;

    bool isSingleLevel;
    vector<uint, N> anchor;
    vector<uint, N> offset;
    uint2 mask;
    uint lod;
    uint granularity;
}

extension<T : ITexelElement, Shape : __ITextureShape, let sampleCount : int, let isShadow : int, let format : int>
    _Texture<T, Shape, 0, 0, sampleCount, 0, isShadow, 0, format>
{
    typealias __Footprint = TextureFootprint<Shape.dimensions>;

    __Footprint queryFootprintCoarse(uint granularity, SamplerState sampler, __Location location)
    {
        return __footprint(true, granularity, sampler, location);
    }
    __Footprint queryFootprintFine(uint granularity, SamplerState sampler, __Location location)
    {
        return __footprint(false, granularity, sampler, location);
    }
    __Footprint __footprint(bool coarse, uint granularity, SamplerState sampler, __Location location)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse };
    }

    __Footprint queryFootprintCoarseBias(uint granularity, SamplerState sampler, __Location location, float bias)
    {
        return __footprintBias(true, granularity, sampler, location, bias);
    }
    __Footprint queryFootprintFineBias(uint granularity, SamplerState sampler, __Location location, float bias)
    {
        return __footprintBias(false, granularity, sampler, location, bias);
    }
    __Footprint __footprintBias(bool coarse, uint granularity, SamplerState sampler, __Location location, float bias)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse
            Bias $bias };
    }

    __Footprint queryFootprintCoarseClamp(uint granularity, SamplerState sampler, __Location location, float minLevel)
    {
        return __footprintClamp(true, granularity, sampler, location, minLevel);
    }
    __Footprint queryFootprintFineClamp(uint granularity, SamplerState sampler, __Location location, float minLevel)
    {
        return __footprintClamp(false, granularity, sampler, location, minLevel);
    }
    __Footprint __footprintClamp(bool coarse, uint granularity, SamplerState sampler, __Location location,
        float minLevel)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse
            MinLod $minLevel };
    }

    __Footprint queryFootprintCoarseBiasClamp(uint granularity, SamplerState sampler, __Location location, float bias,
        float minLevel)
    {
        return __footprintBiasClamp(true, granularity, sampler, location, bias, minLevel);
    }
    __Footprint queryFootprintFineBiasClamp(uint granularity, SamplerState sampler, __Location location, float bias,
        float minLevel)
    {
        return __footprintBiasClamp(false, granularity, sampler, location, bias, minLevel);
    }
    __Footprint __footprintBiasClamp(bool coarse, uint granularity, SamplerState sampler, __Location location,
        float bias, float minLevel)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse
            Bias|MinLod $bias $minLevel };
    }

    __Footprint queryFootprintCoarseLevel(uint granularity, SamplerState sampler, __Location location, float level)
    {
        return __footprintLevel(true, granularity, sampler, location, level);
    }
    __Footprint queryFootprintFineLevel(uint granularity, SamplerState sampler, __Location location, float level)
    {
        return __footprintLevel(false, granularity, sampler, location, level);
    }
    __Footprint __footprintLevel(bool coarse, uint granularity, SamplerState sampler, __Location location,
        float level)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse
            Lod $level };
    }

    __Footprint queryFootprintCoarseGrad(uint granularity, SamplerState sampler, __Location location, __Gradient dx,
        __Gradient dy)
    {
        return __footprintGrad(true, granularity, sampler, location, dx, dy);
    }
    __Footprint queryFootprintFineGrad(uint granularity, SamplerState sampler, __Location location, __Gradient dx,
        __Gradient dy)
    {
        return __footprintGrad(false, granularity, sampler, location, dx, dy);
    }
    __Footprint __footprintGrad(bool coarse, uint granularity, SamplerState sampler, __Location location,
        __Gradient dx, __Gradient dy)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse
            Grad $dx $dy };
    }

    __Footprint queryFootprintCoarseGradClamp(uint granularity, SamplerState sampler, __Location location,
        __Gradient dx, __Gradient dy, float minLevel)
    {
        return __footprintGradClamp(true, granularity, sampler, location, dx, dy, minLevel);
    }
    __Footprint queryFootprintFineGradClamp(uint granularity, SamplerState sampler, __Location location,
        __Gradient dx, __Gradient dy, float minLevel)
    {
        return __footprintGradClamp(false, granularity, sampler, location, dx, dy, minLevel);
    }
    __Footprint __footprintGradClamp(bool coarse, uint granularity, SamplerState sampler, __Location location,
        __Gradient dx, __Gradient dy, float minLevel)
    {
        let sampled = __combine(sampler);
        return spirv_asm { result : $$__Footprint = OpImageSampleFootprintNV $sampled $location $granularity $coarse
            Grad|MinLod $dx $dy $minLevel };
    }

    [ForceInline] _Texture<T, Shape, 0, 0, sampleCount, 0, isShadow, 1, format> __combine(SamplerState sampler)
    {
        return spirv_asm { result : $$_Texture<T, Shape, 0, 0, sampleCount, 0, isShadow, 1, format> =
            OpSampledImage $this $sampler };
    }
}
