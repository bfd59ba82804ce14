[ForceInline] struct Light {}; //~ error 31002
[Flags] struct Mask {}; //~ error 31002
[vk::binding] Texture2D albedo; //~ error 31001
[format("rgba9")] RWTexture2D<float4> canvas; //~ error 31101
[format("rg16_snorm")] RWTexture2D<float2> normals;
[Fastest] void shade() {} //~ warning 31000

[__AttributeUsage(_AttributeTargets.Param)] struct HintAttribute {};
[Hint] int global; //~ error 31002

void statements([Hint] int count)
{
    [unroll] if (count > 0) {} //~ error 31002
    [branch] while (count > 0) {} //~ error 31002
    [branch] switch (count) {}
    [unroll(2)] outer: for (;;) { break outer; }
}
