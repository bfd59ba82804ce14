// Which member meets a requirement is decided at the `:` that declares the conformance.
//@ expect seen: i32 1 1 2 3 4 5 60810 11
interface IWide { int size(); }
interface ITall { int size(); }
interface ISpecial {}
struct Special : ISpecial {}

struct Door { int size() { return 1; } }
extension Door : IWide { int size() { return 2; } }
extension Door : ITall { int size() { return 3; } }
extension Door { int own() { return size(); } }

struct Crate<T> {}
extension<T> Crate<T> : IWide { int size() { return 4; } }
extension<T : ISpecial> Crate<T> { int size() { return 5; } }

interface IHeavy
{
    int weight() { return 6; }
    property int load { get { return 7; } }
    int lift<T>(T what);
}
struct Sack<T> : IHeavy
{
    int load = 8;
    int lift<U : ISpecial>(U what) { return 9; }
    int lift<U>(U what) { return 10; }
}
extension<T : ISpecial> Sack<T> { int weight() { return 11; } }

int width<T : IWide>(T it) { return it.size(); }
int height<T : ITall>(T it) { return it.size(); }
int weigh<T : IHeavy>(T it) { return it.weight() * 10000 + it.load * 100 + it.lift(Special()); }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Sack<Special> sack = {};
    seen[0] = Door().size();
    seen[1] = Door().own();
    seen[2] = width(Door());
    seen[3] = height(Door());
    seen[4] = width(Crate<Special>());
    seen[5] = Crate<Special>().size();
    seen[6] = weigh(sack);
    seen[7] = sack.weight();
}
