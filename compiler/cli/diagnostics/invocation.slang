//# CANNOT_OPEN_FILE
import lighting;

//# CANNOT_WRITE_FILE -target spirv -o no/such/folder.spv
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# UNKNOWN_TARGET -target dxbc
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# UNKNOWN_PROFILE -target spirv -profile vulkan
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# UNKNOWN_STAGE_OPTION -entry main -stage kernel
void main() {}

//# UNKNOWN_OPTION -fast
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# MISSING_ARGUMENT -entry
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# INVALID_ARGUMENT -target spirv -std 1999
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# LIMIT_EXCEEDED
static float samples[2000000000];

//# NOT_SUPPORTED
import glsl;
uint thread() { return gl_GlobalInvocationID.x; }
