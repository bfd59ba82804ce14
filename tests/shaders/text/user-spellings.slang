//@ targets glsl
//@ contains glsl: GL_EXT_shader_realtime_clock
//@ contains glsl: GL_ARB_shader_clock
//@ contains glsl: max(2.0, 3.0)
RWStructuredBuffer<float> results;

uint2 deviceClock()
{
    __requireTargetExtension("GL_EXT_shader_realtime_clock");
    __intrinsic_asm "clockRealtime2x32EXT()";
}

__glsl_extension(GL_ARB_shader_clock) __target_intrinsic(glsl, "clock2x32ARB()") uint2 localClock();

__target_intrinsic(glsl, "max($*1)") float greaterOfRest(float first, float second, float third);

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = deviceClock().x + localClock().x + greaterOfRest(1, 2, 3); }
