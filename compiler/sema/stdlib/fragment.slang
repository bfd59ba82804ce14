// What only a fragment shader can ask or do.

[__elementwise] [__effects] [__single] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpDPdx")]
[__on("hlsl", "ddx")] [__on("glsl", "dFdx")] [__on("wgsl", "dpdx")] [__on("metal", "dfdx")]
T ddx<T : __BuiltinFloatingPointType>(T x);

[__elementwise] [__effects] [__single] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpDPdxCoarse")]
[__on("hlsl", "ddx_coarse")] [__on("glsl", "dFdxCoarse")] [__on("wgsl", "dpdxCoarse")]
[__on("metal", "dfdx")]
T ddx_coarse<T : __BuiltinFloatingPointType>(T x);

[__elementwise] [__effects] [__single] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpDPdxFine")]
[__on("hlsl", "ddx_fine")] [__on("glsl", "dFdxFine")] [__on("wgsl", "dpdxFine")] [__on("metal", "dfdx")]
T ddx_fine<T : __BuiltinFloatingPointType>(T x);

[__elementwise] [__effects] [__single] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpDPdy")]
[__on("hlsl", "ddy")] [__on("glsl", "dFdy")] [__on("wgsl", "dpdy")] [__on("metal", "dfdy")]
T ddy<T : __BuiltinFloatingPointType>(T x);

[__elementwise] [__effects] [__single] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpDPdyCoarse")]
[__on("hlsl", "ddy_coarse")] [__on("glsl", "dFdyCoarse")] [__on("wgsl", "dpdyCoarse")]
[__on("metal", "dfdy")]
T ddy_coarse<T : __BuiltinFloatingPointType>(T x);

[__elementwise] [__effects] [__single] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpDPdyFine")]
[__on("hlsl", "ddy_fine")] [__on("glsl", "dFdyFine")] [__on("wgsl", "dpdyFine")] [__on("metal", "dfdy")]
T ddy_fine<T : __BuiltinFloatingPointType>(T x);

[__elementwise] [__effects] [__single] [__no_double] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpFwidth")]
[__on("hlsl", "fwidth")] [__on("glsl", "fwidth")] [__on("wgsl", "fwidth")] [__on("metal", "fwidth")]
T fwidth<T : __BuiltinFloatingPointType>(T x) { return abs(ddx(x)) + abs(ddy(x)); }

[__elementwise] [__effects] [__single] [__no_double] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpFwidthCoarse")]
[__on("glsl", "fwidthCoarse")] [__on("wgsl", "fwidthCoarse")] [__on("metal", "fwidth")]
T fwidth_coarse<T : __BuiltinFloatingPointType>(T x) { return abs(ddx_coarse(x)) + abs(ddy_coarse(x)); }

[__elementwise] [__effects] [__single] [__no_double] [__stages("fragment compute mesh amplification")]
[__role("derivative")] [__on("spirv", "OpFwidthFine")]
[__on("glsl", "fwidthFine")] [__on("wgsl", "fwidthFine")] [__on("metal", "fwidth")]
T fwidth_fine<T : __BuiltinFloatingPointType>(T x) { return abs(ddx_fine(x)) + abs(ddy_fine(x)); }

[__stages("fragment")]
void clip<T : __BuiltinArithmeticType>(T x)
{
    if (x < T(0))
        discard;
}

[__stages("fragment")]
void clip<T : __BuiltinArithmeticType, let N : int>(vector<T, N> x)
{
    if (any(x < T(0)))
        discard;
}

[__stages("fragment")]
void clip<T : __BuiltinArithmeticType, let N : int, let M : int>(matrix<T, N, M> x)
{
    if (any(x < T(0)))
        discard;
}

[__effects] [__stages("fragment")] [__on("spirv", "OpIsHelperInvocationEXT")] [__on("hlsl", "IsHelperLane")]
[__on("glsl", "+GL_EXT_demote_to_helper_invocation helperInvocationEXT")] [__on("metal", "simd_is_helper_thread")]
bool IsHelperLane();

[__effects] [__stages("fragment")] [__on("spirv", "+@input +InterpolationFunction GLSL.InterpolateAtCentroid")]
[__role("evaluate_input")] [__on("hlsl", "EvaluateAttributeCentroid")] [__on("glsl", "+@input interpolateAtCentroid")]
T EvaluateAttributeAtCentroid<T>(T input);

[__effects] [__stages("fragment")] [__on("spirv", "+@input +InterpolationFunction GLSL.InterpolateAtSample")]
[__role("evaluate_input")] [__on("hlsl", "EvaluateAttributeAtSample")] [__on("glsl", "+@input interpolateAtSample($0, int($1))")]
T EvaluateAttributeAtSample<T>(T input, uint sampleIndex);

// The offset is in sixteenths of a pixel.
[__effects] [__stages("fragment")] [ForceInline] [__role("evaluate_input")] [__on("hlsl", "EvaluateAttributeSnapped")]
T EvaluateAttributeSnapped<T>(T input, int2 offset) { return __evaluateAtOffset(input, float2(offset) / 16.0); }

[__effects] [__on("spirv", "+@input +InterpolationFunction GLSL.InterpolateAtOffset")]
[__on("glsl", "+@input interpolateAtOffset")]
T __evaluateAtOffset<T>(T input, float2 offset);

[__effects] [__stages("fragment")] [__on("spirv glsl wgsl", "+@perVertex")] [__on("hlsl", "GetAttributeAtVertex")]
[__role("evaluate_input")]
T GetAttributeAtVertex<T>(T input, uint vertex);

[__on("hlsl", "GetRenderTargetSampleCount")] [__on("metal", "get_num_samples")]
uint GetRenderTargetSampleCount();

[__on("hlsl", "GetRenderTargetSamplePosition")] [__on("metal", "get_sample_position(uint($0))")]
float2 GetRenderTargetSamplePosition(int sampleIndex);

// Elsewhere only rasterizer-ordered resources keep an order, and they need no call.
[__effects] [__stages("fragment")] [__role("begin_interlock")]
[__on("spirv", "+FragmentShaderPixelInterlockEXT OpBeginInvocationInterlockEXT")]
[__on("glsl", "+GL_ARB_fragment_shader_interlock beginInvocationInterlockARB")]
void beginInvocationInterlock() {}

[__effects] [__stages("fragment")] [__role("end_interlock")]
[__on("spirv", "+FragmentShaderPixelInterlockEXT OpEndInvocationInterlockEXT")]
[__on("glsl", "+GL_ARB_fragment_shader_interlock endInvocationInterlockARB")]
void endInvocationInterlock() {}
