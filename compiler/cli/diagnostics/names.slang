//# UNDEFINED_NAME
float3 tint(float3 color) { return 2 * colour; }

//# NO_SUCH_MEMBER
struct Light { float radius; }
float reach(Light light) { return light.radios; }

//# EXPECTED_TYPE
static const int count = 4;
count total;

//# EXPECTED_NAMESPACE
struct Light {}
using Light;

//# NOT_STATIC
struct Light { float radius; }
float reach() { return Light.radius; }

//# NOT_ALLOWED_HERE
interface ILight { float radius; }

//# NO_THIS
float reach() { return this.radius; }

//# REDECLARATION
float exposure;
int exposure;

//# REDEFINITION
float twice(float x) { return 2 * x; }
float twice(float y) { return y + y; }

//# REDECLARED_RESULT
int twice(float x);
float twice(float x) { return 2 * x; }

//# WRONG_MODULE_IMPLEMENTED
module example;
__include part;
//# file part.slang
implementing other;

//# MIXED_LANGUAGE_VERSIONS
#language slang 2025
module example;
__include part;
//# file part.slang
#language slang 2026
implementing example;

//# NOT_VISIBLE
import noise;
float rough(float x) { return hash(x); }
//# file noise.slang
module noise;
float hash(float x) { return frac(x * 43.7); }

//# MORE_VISIBLE_THAN_PARENT
internal struct Light { public float radius; }

//# MISPLACED_PRIVATE
private float exposure;

//# LESS_VISIBLE_TYPE
internal struct Light {}
public void shine(Light light) {}

//# RECURSIVE_IMPORT
import scene;
//# file scene.slang
import example;

//# UNRESOLVED_SYMBOL
RWStructuredBuffer<float> results;
extern float exposure();
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = exposure(); }

//# MISSING_IMPLEMENTING
module example;
__include part;
//# file part.slang
float exposure;

//# AMBIGUOUS
void blend(int a, float b) {}
void blend(float a, int b) {}
void mix() { blend(1, 1); }

//# CYCLIC_REFERENCE
typealias Colour = Tint;
typealias Tint = Colour;
