//# DIVISION_BY_ZERO
static const int tiles = 0;
static const int width = 64 / tiles;

//# NOT_ASSIGNABLE
uniform float exposure;
void brighten() { exposure = 2; }

//# NOT_INDEXABLE
float first(float value) { return value[0]; }

//# TYPE_MISMATCH
float3 opaque(float4 colour) { return colour; }

//# INDEX_OUT_OF_BOUNDS
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { float weights[3] = { 1, 2, 1 }; results[0] = weights[3]; }

//# ARGUMENT_NOT_WRITABLE
void reset(out int count) { count = 0; }
void start() { let count = 1; reset(count); }

//# QUALIFIER_DROPPED
readonly RWTexture2D<float> heights;
void flatten(RWTexture2D<float> image) { image[uint2(0)] = 0; }
void reset() { flatten(heights); }

//# IMMUTABLE_RECEIVER
struct Counter { int count; [mutating] void step() { count++; } }
void run() { let counter = Counter(0); counter.step(); }

//# UNUSED_COMPARISON
void reset(inout int count) { count == 0; }

//# RESULT_DISCARDED
[NoDiscard] float3 brighter(float3 colour) { return 2 * colour; }
void shade(float3 colour) { brighter(colour); }

//# MUTATING_A_COPY
struct Counter { int count; [mutating] void step() { count++; } }
void run(Counter counter) { counter.step(); }

//# LOSSY_CONVERSION
int pixel(float position) { return position; }

//# INVALID_SIZEOF
static const int count = countof(float);

//# NOT_A_POINTER
float read(float value) { return *value; }

//# LAMBDA_RESULTS_DIFFER
void pick() { let sign = (float x) => { if (x < 0) return -1; return x; }; }

//# UNCOPYABLE_CAPTURE
[__NonCopyableType] struct Ticket { int number; }
void queue(Ticket ticket) { let read = () => ticket.number; }

//# TOO_MANY_INITIALIZERS
static const float weights[2] = { 1, 2, 1 };

//# NO_INIT_LIST
void shade() { Texture2D albedo = {}; }

//# INVALID_ADDRESS
void point() { let count = 1.5; let pointer = &count; }

//# NOT_CALLABLE
float area(float radius) { return radius(2); }

//# NON_INTEGER_SPECIALIZATION
[SpecializationConstant] const float radius = 2;
groupshared float weights[int(radius)];

//# NO_OVERLOAD
float twice(float x) { return 2 * x; }
float six() { return twice(1, 2); }

//# NOT_CONSTANT
void blur(int taps) { float weights[taps]; }

//# UNSUPPORTED_PLACE
RWStructuredBuffer<float> results;
struct Sink { property float level { set {} } }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { Sink sink; results[0] = sink.level; }

//# BIT_CAST_SIZE
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = bit_cast<float>(uint2(1, 2)); }

//# BAD_ALIGNMENT
ByteAddressBuffer bytes;
float4 read(uint offset) { return bytes.LoadAligned<float4>(offset, 12); }

//# STATIC_ASSERTION
static const int tile = 12;
static_assert(tile % 8 == 0, "a tile is whole waves");

//# UNSHARED_ATOMIC
void count() { int total = 0; InterlockedAdd(total, 1); }

//# CANNOT_FORMAT
struct Point { float x; }
void stop(Point point) { abort("%f", point); }

//# VALUE_OF_NONE
float nearest() { Optional<float> hit = none; return hit.value; }
