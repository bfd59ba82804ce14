// Names that only a target's headers or extensions take.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input data: f32 2
//@ expect data: f32 32
struct complex { float MAX_INPUT; float SYS_read; float FLT_DIG; }
struct RWTexture2DArray_ { float sampler2DRectShadow; float f16image2D; }
[vk::constant_id(0)] const float rotate = 1;
RWStructuredBuffer<float> data;

[noinline] float fwidthFine(float M_PI) { { float M_PI = data[0]; { float M_PI = data[0] * 2; data[0] = M_PI; } data[0] += M_PI; } return M_PI; }
[noinline] float subgroupAll(float RasterizerOrderedBuffer) { return RasterizerOrderedBuffer + data[0]; }
[noinline] float traceRayEXT(complex offsetof, RWTexture2DArray_ u16) { return offsetof.MAX_INPUT * offsetof.SYS_read * u16.f16image2D; }

[shader("compute")] [numthreads(1, 1, 1)]
void run()
{
    float first = fwidthFine(data[0]);
    complex quad = { first, subgroupAll(first), 0 };
    data[0] = traceRayEXT(quad, { 0, first * rotate });
}
