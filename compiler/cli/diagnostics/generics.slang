//# EXPECTED_PACK
void visit<T>(expand each T items) {}

//# EACH_OUTSIDE_EXPAND
void visit<each T>(each T item) {}

//# EXPAND_WITHOUT_EACH
void visit<each T>(expand T items) {}

//# UNEXPANDED_PACK
struct Record<each T> { T fields; }

//# FORWARD_REFERENCE
struct Pair<A = B, B = int> {}

//# INVALID_CONSTRAINT
struct Light {}
void shine<T : Light>(T light) {}

//# MISSING_GENERIC_ARGUMENTS
struct Box<T> { T value; }
void open(Box box) {}

//# EMPTY_PACK
void head<each T>(expand each T items) { let first = __first(items); }

//# NOT_INFERRED
T zero<T : IArithmetic>() { return T(0); }
float start() { return zero(); }

//# UNMET_CONSTRAINT
interface IShape {}
void draw<T : IShape>(T shape) {}
void paint() { draw(1.5); }

//# WRONG_GENERIC_ARGUMENTS
struct Box<T> { T value; }
Box<int, float> box;

//# PARAMETER_AFTER_PACK
struct Record<each T, U> {}

//# INVALID_VALUE_PARAMETER
struct Blur<let radius : float> {}

//# UNTYPED_VALUE_PARAMETER
struct Blur<let taps> {}

//# UNUSED_SPECIALIZATION -target spirv -entry main -specialize float -o example.spv
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}

//# DOES_NOT_CONFORM
interface IShape {}
struct Scene<T : IShape> { T shape; }
Scene<int> scene;

//# UNBOUND_GLOBAL_GENERIC
RWStructuredBuffer<float> results;
interface IShape { float area(); }
type_param Shape : IShape;
uniform Shape shape;
[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = shape.area(); }

//# NOT_GENERIC
struct Box<T> {}
typealias Numbers = Box<int>;
Numbers<float> numbers;
