//# UNKNOWN_ATTRIBUTE
[inline] float twice(float x) { return 2 * x; }

//# ATTRIBUTE_ARGUMENT_COUNT
[numthreads(8, 8, 1, 1)] void main() {}

//# MISPLACED_ATTRIBUTE
[unroll] void blur() {}

//# UNKNOWN_STAGE
[shader("kernel")] void main() {}

//# UNKNOWN_IMAGE_FORMAT
[format("rgb8")] RWTexture2D<float4> picture;

//# INVALID_ATTRIBUTE
[numthreads(64, 0, 1)] void main() {}

//# INVALID_COM
[COM("plugin")] interface IPlugin {}

//# DEPRECATED
[deprecated("use `encode`")] float gamma(float x) { return sqrt(x); }
float show(float x) { return gamma(x); }

//# REMOVED
#language slang 2026
volatile RWStructuredBuffer<int> flags;

//# EXPECTED_STRING
[deprecated(2024)] void gamma() {}
