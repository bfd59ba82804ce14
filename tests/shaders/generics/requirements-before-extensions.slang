// On a generic or interface type, a promised member is the type's own, whatever extensions have that name.
//@ expect seen: i32 3642 1210 1 0 3 6 6 2
interface IVehicle {}
interface IRoadworthy : IVehicle
{
    associatedtype Plate;
    static const int axles;
    int wheels();
    property int seats { get; }
    static int doors();
    int spares() { return wheels() / 2; }
}

extension<T : IVehicle> T : IRoadworthy
{
    typealias Plate = float;
    static const int axles = 1;
    int wheels() { return 2; }
    property int seats { get { return 1; } }
    static int doors() { return 0; }
}

extension<T : IRoadworthy> T
{
    int tyres() { return wheels(); }
}

struct Scooter : IVehicle {}
struct Lorry : IRoadworthy
{
    typealias Plate = int;
    static const int axles = 3;
    int wheels() { return 6; }
    property int seats { get { return 4; } }
    static int doors() { return 2; }
}

int describe<T : IRoadworthy>(T it) { return T.axles * 1000 + it.wheels() * 100 + it.seats * 10 + T.doors(); }
int hasWholePlate<T : IRoadworthy>() { return T.Plate is int ? 1 : 0; }
// Nothing promises `wheels` here, so the extension is all that there is.
int guess<T : IVehicle>(T it) { return it.wheels(); }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    IRoadworthy parked = Lorry();
    seen[0] = describe(Lorry());
    seen[1] = describe(Scooter());
    seen[2] = hasWholePlate<Lorry>();
    seen[3] = hasWholePlate<Scooter>();
    seen[4] = Lorry().spares();
    seen[5] = Lorry().tyres();
    seen[6] = parked.wheels();
    seen[7] = guess(Lorry());
}
