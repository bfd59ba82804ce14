interface ISelf : This {} //~ error 30811
interface IShape {}
struct Square : Shape, IShape {} //~ error 30811
export struct Shape : IShape = Square;
associatedtype Loose; //~ error 30102
Loose loose();

[shader("compute")] [numthreads(1, 1, 1)]
void main() {}
