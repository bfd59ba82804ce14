//# VOID_VARIABLE
void nothing;

//# INVALID_ARRAY_SIZE
static const int taps = 0;
static float weights[taps - 1];

//# INVALID_ARRAY_ELEMENT
struct Material { float roughness; }
ParameterBlock<Material> materials[4];

//# REFERENCE_FIELD
struct Cursor { Ref<int> position; }

//# UNSIZED_NOT_LAST
struct Path { float2 points[]; int count; }

//# UNSIZED_LOCAL
void blur() { float weights[]; }

//# STATIC_RESOURCE
static Texture2D albedo;

//# COHERENT_POINTER
uniform globallycoherent int* counter;

//# MISSING_TYPE
void blur() { var sum; }

//# REQUIREMENT_WITH_VALUE
groupshared int total = 0;

//# OUTPUT_WITH_DEFAULT
void measure(out float size = 1) { size = 2; }

//# DEFAULT_NOT_LAST
float blur(float radius = 1, int taps) { return radius * taps; }

//# INVALID_BASE
struct Angle : float {}

//# SEALED
import shapes;
struct Star : IShape {}
//# file shapes.slang
[sealed] public interface IShape {}

//# IMPLICITLY_SEALED
import shapes;
struct Square : Rectangle {}
//# file shapes.slang
public struct Rectangle {}

//# OPTIONAL_RESOURCE
void shade(Optional<Texture2D> detail) {}

//# SETTER_TYPE
struct Angle
{
    property float degrees { get { return 0; } set(int value) {} }
}

//# MODIFIER_NOT_ALLOWED
struct Camera { inout float exposure; }

//# DUPLICATE_MODIFIER
row_major column_major float4x4 world;

//# INVALID_SPECIALIZATION_CONSTANT
[SpecializationConstant] const float3 tint = float3(1);

//# CONSTANT_NEEDS_STATIC
const float pi = 3.14159;

//# CONSTANT_WITHOUT_VALUE
static const float pi;

//# CONSTANT_NOT_CONSTANT
uniform float radius;
static const float diameter = 2 * radius;

//# BIT_FIELD_TOO_WIDE
struct Packed { uint8_t level : 9; }

//# BIT_FIELD_NOT_INTEGER
struct Packed { float level : 4; }

//# INVALID_ELEMENT
void join(vector<float2, 2> pairs) {}

//# INVALID_SHAPE
RWStructuredBuffer<float> results;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { vector<float, 5> wide = 1; results[0] = wide[4]; }

//# CLASS
RWStructuredBuffer<float> results;
class Light { float radius; }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { Light light; light.radius = 1; results[0] = light.radius; }

//# RECURSIVE_TYPE
struct Node { Node next; }

//# UNSIZED_PARAMETER
struct Particles { uint count; float3 positions[]; }
uint size(Particles particles) { return particles.count; }

//# ORDER_OF_NON_MATRIX
StructuredBuffer<row_major float4> planes;
