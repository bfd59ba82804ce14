import glsl;

uint thread() { return gl_GlobalInvocationID.x; } //~ error 99001
