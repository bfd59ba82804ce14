// The types that the language itself is built on.

[__type("vector")]
struct vector<T = float, let N : int = 4> {}

[__type("matrix")]
struct matrix<T = float, let R : int = 4, let C : int = 4, let order : int = 0> {}

[__type("array")]
struct Array<T, let N : int> {}

enum MatrixLayoutMode { Default, RowMajor, ColumnMajor }
static const int kRowMajorMatrixLayout = 1;
static const int kColumnMajorMatrixLayout = 2;

typealias UINT = uint;

[__type("string")]
struct String {}

typealias string = String;
typealias NativeString = String;

[__type("tuple")]
struct Tuple<each T> {}

[__op("make_tuple")] [Differentiable]
Tuple<T> makeTuple<each T>(expand each T values);

[__op("make_tuple")] [Differentiable]
Tuple<expand each T, expand each U> concat<each T, each U>(Tuple<T> first, Tuple<U> second);

[__type("optional")]
struct Optional<T> : IDefaultInitializable
{
    T __value;
    bool __hasValue;
    property hasValue : bool { get { return __hasValue; } }
    property value : T { [Differentiable] get { return __value; } }
}

// Holds a value only if `present`, and takes no room otherwise.
struct Conditional<T, let present : bool>
{
    T storage[present ? 1 : 0];
    __init() {}
    [__implicit_conversion(150)] __init(T value) { set(value); }
    [__implicit_conversion(150)] __init(Optional<T> value) { if (value.hasValue) set(value.value); }
    [ForceInline] Optional<T> get() { if (present) return storage[0]; else return none; }
    [ForceInline] [mutating] void set(T value) { if (present) storage[0] = value; }
}

extension<T> Optional<T>
{
    [__implicit_conversion(150)] __init<let present : bool>(Conditional<T, present> value) { return value.get(); }
}

enum Access { ReadWrite, Read, Immutable }

enum AddressSpace { Device, GroupShared, UserPointer = 0, Generic = 0 }

[__type("pointer")]
struct Ptr<T, let access : Access = Access.ReadWrite, let space : AddressSpace = AddressSpace.Device,
    L : IBufferDataLayout = DefaultDataLayout> {}

typealias LayoutPtr<T, L : IBufferDataLayout> = Ptr<T, Access.ReadWrite, AddressSpace.Device, L>;
typealias ImmutablePtr<T, let space : AddressSpace = AddressSpace.Device, L : IBufferDataLayout = DefaultDataLayout> =
    Ptr<T, Access.Immutable, space, L>;

[__type("ref")]
struct Ref<T> {}

interface IBufferDataLayout {}
struct DefaultDataLayout : IBufferDataLayout {}
struct DefaultPushConstantDataLayout : IBufferDataLayout {}
struct Std140DataLayout : IBufferDataLayout {}
struct Std430DataLayout : IBufferDataLayout {}
struct ScalarDataLayout : IBufferDataLayout {}
struct CDataLayout : IBufferDataLayout {}

[__type("constant_buffer")]
struct ConstantBuffer<T, L : IBufferDataLayout = DefaultDataLayout> {}

[__type("parameter_block")]
struct ParameterBlock<T> {}

[__type("texture_buffer")]
struct TextureBuffer<T> {}

enum _AttributeTargets { Struct = 1, Var = 2, Function = 3, Param = 4 }

interface IDefaultInitializable { __init(); }

interface IMutatingFunc<R, each P> { [mutating] R operator()(expand each P args); }

interface IFunc<R, each P> : IMutatingFunc<R, expand each P> { R operator()(expand each P args); }

interface IArray<T>
{
    int getCount();
    __subscript(int index) -> T { get; }
}

interface IRWArray<T> : IArray<T>
{
    __subscript(int index) -> T { get; set; }
}

extension<T, let N : int> Array<T, N> : IRWArray<T>
{
    [__op("count")] int getCount();
}

extension<T, let N : int> vector<T, N> : IRWArray<T>
{
    static const int elementCount = N;
    typealias Element = T;
    int getCount() { return N; }
}

extension<T : __BuiltinType> vector<T, 4>
{
    [deprecated("the scalar fills two elements; write all four")]
    [RemovedSince(2026, "give all four elements")] __init(vector<T, 2> xy, T zw) { return This(xy, zw, zw); }
    [deprecated("the scalar fills two elements; write all four")]
    [RemovedSince(2026, "give all four elements")] __init(T xy, vector<T, 2> zw) { return This(xy, xy, zw); }
}

extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>>
{
    static const int kRowCount = R;
    static const int kColumnCount = C;
    int getCount() { return R; }
}

[__op("splat")] [Differentiable]
Array<T, N> makeArrayFromElement<T, let N : int>(T element);

[__op("bit_cast")]
To bit_cast<To, From>(From value);

[__op("reinterpret")]
To reinterpret<To, From>(From value);

[__op("dynamic_object")]
I createDynamicObject<I, Data>(uint typeId, Data data);

[__op("static_assert")]
void static_assert(bool condition, String message = "");

[__op("require_extension")]
void __requireTargetExtension(String name);

[__op("string_hash")]
int getStringHash(String text);

[__op("select")] [Differentiable]
T select<T>(bool condition, T ifTrue, T ifFalse);

[__op("select")] [__elementwise] [Differentiable]
T select<T : __BuiltinType>(bool condition, T ifTrue, T ifFalse);

[__elementwise]
bool and(bool a, bool b) { return a & b; }

[__elementwise]
bool or(bool a, bool b) { return a | b; }

void unused<T>(inout T value) {}
void unmodified<T>(out T value) {}

[__op("dynamic_object")]
I createDynamicObject<I>(uint typeId, uint data = 0);
