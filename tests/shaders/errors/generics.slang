// A generic is checked where it is declared, and its arguments where it is used.
interface IArea { float area(); }
struct Blob : IArea {} //~ error 38100
float total<T : IArea>(T shape) { return shape.perimeter(); } //~ error 30027
float use() { return total(3); } //~ error 30440
struct Holder<T : IArea> { T held; }
typealias Wrong = Holder<int>; //~ error 38029
struct Node { Node next; } //~ error 41001
