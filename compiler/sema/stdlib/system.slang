// The dispatch, clocks, debugging aids and small utilities.

int3 WorkgroupSize() { return int3(__workgroupSize()); }

[__op("workgroup_size")]
uint3 __workgroupSize();

[__effects] [__stages("compute mesh amplification")] [__on("spirv", "builtin.NumWorkgroups")]
[__on("glsl", "builtin.gl_NumWorkGroups")]
[__on("wgsl", "builtin.num_workgroups")] [__on("metal", "builtin.threadgroups_per_grid")]
[__on("cpp", "builtin.lane.group_count")]
uint3 WorkgroupCount();

[__effects] [__on("spirv", "OpReadClockKHR #1")] [__on("glsl", "+GL_EXT_shader_realtime_clock clockRealtime2x32EXT")]
uint2 getRealtimeClock();

uint getRealtimeClockLow() { return getRealtimeClock().x; }

[__effects] [__on("spirv", "OpReadClockKHR #3")] [__on("glsl", "+GL_ARB_shader_clock clock2x32ARB")]
uint2 clock2x32ARB();

uint64_t clockARB() { return bit_cast<uint64_t>(clock2x32ARB()); }

[__op("printf")]
void printf<each T>(String format, expand each T args);

[__effects] [__on("hlsl", "abort")]
void abort();

[__effects] [__formats] [__role("abort")] [__on("spirv", "OpAbortKHR")] [__on("glsl", "+GL_EXT_abort abortEXT")]
void abort<each T>(String format, expand each T args);

// No target stops here: it marks a line for a debugger.
void debugBreak() {}

// A promise to slangc's analysis of uniformity.
[Differentiable] [ForceInline] T asDynamicUniform<T>(T value) { return value; }

// No target has it: it stands for code that the next compiler would refuse.
[require(cpp)] int __SyntaxError();
