// The interfaces of numbers, their operators, and how the built-in types meet them.

interface IComparable
{
    bool equals(This other);
    bool lessThan(This other);
    bool lessThanOrEquals(This other);
}

interface IRangedValue
{
    static const This maxValue;
    static const This minValue;
}

interface IArithmetic : IComparable
{
    __init(int value);
    [MaybeDifferentiable] This add(This other);
    [MaybeDifferentiable] This sub(This other);
    [MaybeDifferentiable] This mul(This other);
    [MaybeDifferentiable] This div(This other);
    [MaybeDifferentiable] This mod(This other);
    [MaybeDifferentiable] This neg();
}

interface ILogical : IComparable
{
    __init(int value);
    This shl(int count);
    This shr(int count);
    This bitAnd(This other);
    This bitOr(This other);
    This bitXor(This other);
    This bitNot();
    This and(This other);
    This or(This other);
    This not();
}

interface IInteger : IArithmetic, ILogical
{
    __init(int64_t value);
    int toInt();
    int64_t toInt64();
    uint toUInt();
    uint64_t toUInt64();
}

interface IDifferentiableArithmetic : IArithmetic, IDifferentiable {}

interface IFloat : IDifferentiableArithmetic
{
    [MaybeDifferentiable] __init(float value);
    [MaybeDifferentiable] float toFloat();
    [MaybeDifferentiable] This scale<T : __BuiltinFloatingPointType>(T factor);
}

// The checker gives these to the scalar types and to enums; nothing else may claim them.
[sealed] interface __BuiltinType {}
[sealed] interface __BuiltinArithmeticType : __BuiltinType, IArithmetic, ICoopElement {}
[sealed] interface __BuiltinSignedArithmeticType : __BuiltinArithmeticType {}
[sealed] interface __BuiltinLogicalType : __BuiltinType, ILogical {}
[sealed] interface __BuiltinIntegerType : __BuiltinArithmeticType, __BuiltinLogicalType, IInteger {}
[sealed] interface __BuiltinRealType : __BuiltinSignedArithmeticType {}
[sealed] interface __BuiltinFloatingPointType : __BuiltinRealType, IFloat, IFloatingPointCoopElement {}
[sealed] interface __EnumType : ILogical { associatedtype __Tag : __BuiltinIntegerType; }

// As in slangc, an integer of any width meets both.
typealias __BuiltinInt32Type = __BuiltinIntegerType;
typealias __BuiltinInt64Type = __BuiltinIntegerType;

extension<T : __BuiltinType> T
{
    bool equals(T other) { return this == other; }
    bool lessThan(T other) { return this < other; }
    bool lessThanOrEquals(T other) { return this <= other; }
}

extension<T : __BuiltinArithmeticType> T
{
    [Differentiable] T add(T other) { return this + other; }
    [Differentiable] T sub(T other) { return this - other; }
    [Differentiable] T mul(T other) { return this * other; }
    [Differentiable] T div(T other) { return this / other; }
    [Differentiable] T mod(T other) { return this % other; }
    [Differentiable] T neg() { return -this; }
}

extension<T : __BuiltinLogicalType> T
{
    T shl(int count) { return this << count; }
    T shr(int count) { return this >> count; }
    T bitAnd(T other) { return this & other; }
    T bitOr(T other) { return this | other; }
    T bitXor(T other) { return this ^ other; }
    T bitNot() { return ~this; }
    T and(T other) { return T(bool(this) & bool(other)); }
    T or(T other) { return T(bool(this) | bool(other)); }
    T not() { return T(!this); }
}

extension<T : __BuiltinIntegerType> T
{
    int toInt() { return int(this); }
    int64_t toInt64() { return int64_t(this); }
    uint toUInt() { return uint(this); }
    uint64_t toUInt64() { return uint64_t(this); }
}

extension<T : __BuiltinFloatingPointType> T
{
    [Differentiable] float toFloat() { return float(this); }
    [Differentiable] T scale<U : __BuiltinFloatingPointType>(U factor) { return this * T(factor); }
    static T getPi() { return T(3.14159265358979323846); }
}

extension<E : __EnumType> E
{
    [__op("equal")] bool equals(E other);
    [__op("less")] bool lessThan(E other);
    bool lessThanOrEquals(E other) { return !other.lessThan(this); }
    E shl(int count) { return E(int(this) << count); }
    E shr(int count) { return E(int(this) >> count); }
    [__op("and")] E bitAnd(E other);
    [__op("or")] E bitOr(E other);
    E bitXor(E other) { return bitOr(other).bitAnd(bitAnd(other).bitNot()); }
    [__op("not")] E bitNot();
    E and(E other) { return E(bool(this) & bool(other)); }
    E or(E other) { return E(bool(this) | bool(other)); }
    E not() { return E(!bool(this)); }
}

extension<T : __BuiltinArithmeticType, let N : int> vector<T, N> : IArithmetic
{
    bool equals(This other) { return all(this == other); }
    bool lessThan(This other) { return this[0] < other[0]; }
    bool lessThanOrEquals(This other) { return this[0] <= other[0]; }
    [Differentiable] This add(This other) { return this + other; }
    [Differentiable] This sub(This other) { return this - other; }
    [Differentiable] This mul(This other) { return this * other; }
    [Differentiable] This div(This other) { return this / other; }
    [Differentiable] This mod(This other) { return this % other; }
    [Differentiable] This neg() { return -this; }
}

extension<T : __BuiltinIntegerType, let N : int> vector<T, N> : IInteger
{
    This shl(int count) { return this << count; }
    This shr(int count) { return this >> count; }
    This bitAnd(This other) { return this & other; }
    This bitOr(This other) { return this | other; }
    This bitXor(This other) { return this ^ other; }
    This bitNot() { return ~this; }
    This and(This other) { return This(vector<bool, N>(this) & vector<bool, N>(other)); }
    This or(This other) { return This(vector<bool, N>(this) | vector<bool, N>(other)); }
    This not() { return This(!this); }
    int toInt() { return int(this[0]); }
    int64_t toInt64() { return int64_t(this[0]); }
    uint toUInt() { return uint(this[0]); }
    uint64_t toUInt64() { return uint64_t(this[0]); }
}

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> : IFloat
{
    [Differentiable] float toFloat() { return float(this[0]); }
    [Differentiable] This scale<U : __BuiltinFloatingPointType>(U factor) { return this * T(factor); }
}

extension<T : __BuiltinArithmeticType, let R : int, let C : int> matrix<T, R, C> : IArithmetic
{
    bool equals(This other) { return all(this == other); }
    bool lessThan(This other) { return this[0][0] < other[0][0]; }
    bool lessThanOrEquals(This other) { return this[0][0] <= other[0][0]; }
    [Differentiable] This add(This other) { return this + other; }
    [Differentiable] This sub(This other) { return this - other; }
    [Differentiable] This mul(This other) { return this * other; }
    [Differentiable] This div(This other) { return this / other; }
    [Differentiable] This mod(This other) { return this % other; }
    [Differentiable] This neg() { return -this; }
}

extension<T : __BuiltinFloatingPointType, let R : int, let C : int> matrix<T, R, C> : IFloat
{
    [Differentiable] float toFloat() { return float(this[0][0]); }
    [Differentiable] This scale<U : __BuiltinFloatingPointType>(U factor) { return this * T(factor); }
}

// Tuples are ordered as words are in a dictionary.
extension<each T : IComparable> Tuple<T> : IComparable
{
    bool equals(This other)
    {
        bool same = true;
        expand same = same && (each this).equals(each other);
        return same;
    }
    bool lessThan(This other)
    {
        int order = 0;
        expand order = order != 0 || (each this).equals(each other) ? order : (each this).lessThan(each other) ? -1 : 1;
        return order < 0;
    }
    bool lessThanOrEquals(This other) { return !other.lessThan(this); }
}

bool operator==<T : IComparable>(T a, T b) { return a.equals(b); }
bool operator!=<T : IComparable>(T a, T b) { return !a.equals(b); }
bool operator< <T : IComparable>(T a, T b) { return a.lessThan(b); }
bool operator<=<T : IComparable>(T a, T b) { return a.lessThanOrEquals(b); }
bool operator> <T : IComparable>(T a, T b) { return b.lessThan(a); }
bool operator>=<T : IComparable>(T a, T b) { return b.lessThanOrEquals(a); }

T operator+<T : IArithmetic>(T a, T b) { return a.add(b); }
T operator-<T : IArithmetic>(T a, T b) { return a.sub(b); }
T operator*<T : IArithmetic>(T a, T b) { return a.mul(b); }
T operator/<T : IArithmetic>(T a, T b) { return a.div(b); }
T operator%<T : IArithmetic>(T a, T b) { return a.mod(b); }
T operator-<T : IArithmetic>(T a) { return a.neg(); }
T operator+<T : IArithmetic>(T a) { return a; }

[Differentiable] T operator+<T : IDifferentiableArithmetic>(T a, T b) { return a.add(b); }
[Differentiable] T operator-<T : IDifferentiableArithmetic>(T a, T b) { return a.sub(b); }
[Differentiable] T operator*<T : IDifferentiableArithmetic>(T a, T b) { return a.mul(b); }
[Differentiable] T operator/<T : IDifferentiableArithmetic>(T a, T b) { return a.div(b); }
[Differentiable] T operator%<T : IDifferentiableArithmetic>(T a, T b) { return a.mod(b); }
[Differentiable] T operator-<T : IDifferentiableArithmetic>(T a) { return a.neg(); }
[Differentiable] T operator+<T : IDifferentiableArithmetic>(T a) { return a; }

T operator&<T : ILogical>(T a, T b) { return a.bitAnd(b); }
T operator|<T : ILogical>(T a, T b) { return a.bitOr(b); }
T operator^<T : ILogical>(T a, T b) { return a.bitXor(b); }
T operator&&<T : ILogical>(T a, T b) { return a.and(b); }
T operator||<T : ILogical>(T a, T b) { return a.or(b); }
T operator<< <T : ILogical>(T a, int count) { return a.shl(count); }
T operator>> <T : ILogical>(T a, int count) { return a.shr(count); }
T operator~<T : ILogical>(T a) { return a.bitNot(); }
T operator!<T : ILogical>(T a) { return a.not(); }

extension bool : IRangedValue { static const This maxValue = true; static const This minValue = false; }
extension int8_t : IRangedValue { static const This maxValue = 127; static const This minValue = -128; }
extension int16_t : IRangedValue { static const This maxValue = 32767; static const This minValue = -32768; }
extension int : IRangedValue { static const This maxValue = 2147483647; static const This minValue = -2147483648; }
extension int64_t : IRangedValue
{
    static const This maxValue = 0x7fffffffffffffffll;
    static const This minValue = -0x7fffffffffffffffll - 1;
}
extension uint8_t : IRangedValue { static const This maxValue = 255; static const This minValue = 0; }
extension uint16_t : IRangedValue { static const This maxValue = 65535; static const This minValue = 0; }
extension uint : IRangedValue { static const This maxValue = 0xffffffff; static const This minValue = 0; }
extension uint64_t : IRangedValue
{
    static const This maxValue = 0xffffffffffffffffull;
    static const This minValue = 0;
}
extension intptr_t : IRangedValue
{
    static const This maxValue = int64_t.maxValue;
    static const This minValue = int64_t.minValue;
}
extension uintptr_t : IRangedValue { static const This maxValue = uint64_t.maxValue; static const This minValue = 0; }
extension half : IRangedValue { static const This maxValue = 65504.0h; static const This minValue = -65504.0h; }
extension float : IRangedValue
{
    static const This maxValue = 3.402823466e+38;
    static const This minValue = -3.402823466e+38;
}
extension double : IRangedValue
{
    static const This maxValue = 1.7976931348623157e+308l;
    static const This minValue = -1.7976931348623157e+308l;
}
