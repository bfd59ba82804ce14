interface IShape
{
    static int made; //~ error 30303
    __init() {} //~ error 30102
    bool overlaps(This other);
}

struct Base {};
void bounded<T : Base>() {} //~ error 30402
struct Lone { override void draw() {} }; //~ error 30854
struct Gauge { property float level { get { return 0; } set(int value) {} } }; //~ error 31109

bool compare(IShape a, IShape b) { return a.overlaps(b); } //~ error 30442

interface ILeft { int side() { return -1; } }
interface IRight { int side() { return 1; } }
struct Middle : ILeft, IRight {};
int choose(Middle middle) { return middle.side(); } //~ error 98101

interface ISized { static const int size; }
struct Growing : ISized
{
    static int size = 1; //~ error 38105
};
