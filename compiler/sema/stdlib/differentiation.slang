// The types of automatic differentiation. `dzero` and `dadd` go field by field wherever a type does not define them.

interface IDifferentiable
{
    associatedtype Differential : IDifferentiable where Differential.Differential == Differential;
    [MaybeDifferentiable] static Differential dzero();
    [MaybeDifferentiable] static Differential dadd(Differential a, Differential b);
}

// A handle whose derivative is another handle, which both passes receive.
interface IDifferentiablePtrType
{
    associatedtype Differential : IDifferentiablePtrType where Differential.Differential == Differential;
}

interface IDifferentiableMutatingFunc<R : IDifferentiable, each P : IDifferentiable> : IMutatingFunc<R, expand each P>
{
    [Differentiable] [mutating] R operator()(expand each P args);
}

interface IDifferentiableFunc<R : IDifferentiable, each P : IDifferentiable> : IFunc<R, expand each P>,
    IDifferentiableMutatingFunc<R, expand each P>
{
    [Differentiable] R operator()(expand each P args);
}

extension<T : __BuiltinFloatingPointType> T { typealias Differential = T; }

extension<T : __BuiltinFloatingPointType, let N : int> vector<T, N> { typealias Differential = This; }

extension<T : __BuiltinFloatingPointType, let R : int, let C : int> matrix<T, R, C> { typealias Differential = This; }

extension<T : IDifferentiable, let N : int> Array<T, N> : IDifferentiable
{
    typealias Differential = Array<T.Differential, N>;
}

extension<T : IDifferentiablePtrType, let N : int> Array<T, N> : IDifferentiablePtrType
{
    typealias Differential = Array<T.Differential, N>;
}

extension<each T : IDifferentiable> Tuple<T> : IDifferentiable
{
    typealias Differential = Tuple<expand(each T).Differential>;
}

extension<T : IDifferentiable> Optional<T> : IDifferentiable
{
    typealias Differential = Optional<T.Differential>;
    [Differentiable] static Differential dzero() { return none; }
    [Differentiable] static Differential dadd(Differential a, Differential b)
    {
        if (!a.hasValue)
            return b;
        if (!b.hasValue)
            return a;
        return T.dadd(a.value, b.value);
    }
}

[__type("differential_pair")]
struct DifferentialPair<T : IDifferentiable> : IDifferentiable
{
    typealias Differential = DifferentialPair<T.Differential>;
    typealias DifferentialElementType = T.Differential;
    T p;
    T.Differential d;
    property v : T { [Differentiable] get { return p; } }
    [Differentiable] T getPrimal() { return p; }
    [Differentiable] T.Differential getDifferential() { return d; }
}

struct DifferentialPtrPair<T : IDifferentiablePtrType> : IDifferentiablePtrType
{
    typealias Differential = DifferentialPtrPair<T.Differential>;
    T p;
    T.Differential d;
    property v : T { get { return p; } }
}

// What `[PreferRecompute]` should make of a function with side effects.
enum SideEffectBehavior { Warn, Allow }

struct NullDifferential : IDifferentiable { typealias Differential = NullDifferential; }

[Differentiable] [__op("construct")]
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal, T.Differential derivative);

[Differentiable] [ForceInline]
DifferentialPair<T> diffPair<T : IDifferentiable>(T primal) { return diffPair(primal, T.dzero()); }

[Differentiable]
void updatePrimal<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal) { pair.p = primal; }

[Differentiable]
void updateDiff<T : IDifferentiable>(inout DifferentialPair<T> pair, T.Differential derivative) { pair.d = derivative; }

[Differentiable]
void updatePair<T : IDifferentiable>(inout DifferentialPair<T> pair, T primal, T.Differential derivative)
{
    pair = diffPair(primal, derivative);
}

[Differentiable] [__op("detach")]
T detach<T>(T value);
