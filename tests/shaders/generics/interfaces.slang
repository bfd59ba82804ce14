// Associated types and constants, inheritance, defaults, and requirements met by conversion.
//@ expect results: i32 43 78
interface ISource { associatedtype Item : IArithmetic; static const int count; Item at(int index); }
interface ISummable : ISource
{
    Item total()
    {
        var sum = Item(0);
        for (int i = 0; i < count; i++)
            sum = sum + at(i);
        return sum;
    }
    property scale : int { get; set; }
}
struct Squares : ISummable
{
    typealias Item = int;
    static const int count = 4;
    int scale;
    int at(uint index, int bias = 0) { return int(index * index) * scale + bias; }
}
struct Fixed : ISummable
{
    typealias Item = int;
    static const int count = 0;
    property scale : int { get { return 1; } set {} }
    int at(int index) { return 0; }
    override int total() { return 77; }
}
int tripled<S : ISummable>(S source) where S.Item == int { source.scale = 3; return source.total() + 1; }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    results[0] = tripled(Squares(int(zero)));
    results[1] = tripled(Fixed());
}
