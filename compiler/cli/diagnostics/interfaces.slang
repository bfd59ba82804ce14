//# CONCRETE_FOR_INTERFACE_OUTPUT
interface IShape {}
struct Circle : IShape {}
void replace(inout IShape shape) {}
void edit() { Circle circle; replace(circle); }

//# TEST_FOR_INTERFACE
interface IShape {}
interface IRound {}
bool rolls(IShape shape) { return shape is IRound; }

//# INVALID_REQUIREMENT
interface IShape { static int corners; }

//# UNRELATED_TYPES
bool isWhole(float x) { return x is int; }

//# OVERRIDE_IN_INTERFACE
interface IShape { float area(); }
interface IRound : IShape { override float area(); }

//# CONFLICTING_TYPES
interface IShape { bool overlaps(This other); }
bool collide(IShape a, IShape b) { return a.overlaps(b); }

//# DEFAULT_EXISTENTIAL
#language slang 2026
interface IShape {}
void draw() { IShape shape = {}; }

//# DEFAULT_CONSTRUCTOR_IN_EXTENSION
struct Light { float radius; }
extension Light { __init() { radius = 1; } }

//# INVALID_EXTENSION
interface IShape {}
extension IShape { float scale() { return 1; } }

//# MISSING_OVERRIDE
interface IShape { int corners() { return 0; } }
struct Square : IShape { int corners() { return 4; } }

//# OVERRIDES_NOTHING
struct Square { override int corners() { return 4; } }

//# UNUSED_EXTENSION_PARAMETER
struct Light {}
extension<T> Light {}

//# INVALID_DYN
#language slang 2026
dyn interface IShape { associatedtype Vertex; }

//# SPECIALIZED_WITH_INTERFACE
#language slang 2025
interface IShape {}
void draw<T : IShape>(T shape) {}
void paint(IShape shape) { draw<IShape>(shape); }

//# MISSING_REQUIREMENT
interface IShape { float area(); }
struct Circle : IShape {}

//# REQUIREMENT_MISMATCH
interface IShape { float area(); }
struct Circle : IShape { float area(float radius) { return radius; } }

//# RECURSIVE_EXISTENTIAL
RWStructuredBuffer<float> results;
interface IShape { float area(); }
struct Circle : IShape { float radius; float area() { return 3.14 * radius * radius; } }
struct Scaled : IShape { IShape inner; float area() { return 2; } }
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    IShape shape = Circle(1);
    if (id > 0) shape = Scaled(shape);
    results[0] = shape.area();
}

//# CANNOT_PACK
RWStructuredBuffer<float> results;
struct Material { Texture2D albedo; }
Material material;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = reinterpret<float>(material); }

//# DOES_NOT_FIT -target spirv -conformance Box:IShape=0 -o example.spv
RWStructuredBuffer<float> results;
[anyValueSize(4)] interface IShape { float area(); }
struct Box : IShape { float2 size; float area() { return size.x * size.y; } }
StructuredBuffer<IShape> shapes;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = shapes[0].area(); }

//# BIT_CAST_TO_EXISTENTIAL
RWStructuredBuffer<float> results;
interface IShape { float area(); }
struct Circle : IShape { float radius; float area() { return 3.14 * radius * radius; } }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = bit_cast<IShape>(uint4(0)).area(); }

//# NO_CONFORMANCES
RWStructuredBuffer<float> results;
interface IShape { float area(); }
StructuredBuffer<IShape> shapes;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = shapes[0].area(); }

//# UNINITIALIZED_INTERFACE
interface IShape { float area(); }
struct Circle : IShape { float radius; float area() { return 3.14 * radius * radius; } }
float measure(bool isRound)
{
    IShape shape;
    if (isRound) shape = Circle(1);
    return shape.area();
}

//# SPECIALIZE_ONLY
RWStructuredBuffer<float> results;
[Specialize] interface IShape { float area(); }
struct Circle : IShape { float radius; float area() { return 3.14 * radius * radius; } }
struct Dot : IShape { float area() { return 0; } }
IShape pick(uint id) { if (id > 0) return Dot(); return Circle(1); }
[shader("compute")] [numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) { results[0] = pick(id).area(); }

//# REF_IN_DISPATCH
RWStructuredBuffer<float> results;
interface IShape { float area(); }
struct Circle : IShape { float radius; float area() { return 3.14 * radius * radius; } }
struct Dot : IShape { float area() { return 0; } }
void shrink(__ref IShape shape) { shape = Dot(); }
[shader("compute")] [numthreads(1, 1, 1)]
void main() { IShape shape = Circle(1); shrink(shape); results[0] = shape.area(); }
