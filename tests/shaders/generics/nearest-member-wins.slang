// Among a type's own members, its base's, its extensions' and its interfaces' defaults.
//@ expect seen: i32 3 5 407 1000 2 14 2
interface IAnimal {}
interface IWalker
{
    int legs() { return 0; }
    int speed(int effort) { return 0; }
}
interface IAged { property int age { get; } }

int sound(int volume) { return 1; }

struct Mammal
{
    int legs() { return 4; }
    int fur() { return 5; }
    int sound(int volume) { return 2; }
}
struct Dog : Mammal, IAnimal, IWalker
{
    int sound(int volume, int pitch = 0) { return 3; }
    int bark() { return sound(1); }
    property int age { get { return 2; } }
}
extension<T : IAnimal> T { int fur() { return 6; } }
extension Dog { int speed(float effort) { return 7; } }
extension Dog : IAged { property int age { get { return 14; } } }

// It was written before it conformed, so it needs no `override`.
struct Crab { int legs() { return 10; } }
extension Crab : IWalker {}

int walk<T : IWalker>(T it) { return it.legs() * 100 + it.speed(1); }
int years<T : IAged>(T it) { return it.age; }

static const int PREFERRED = 2;
[OverloadRank(1)] int feed(int food, float water) { return 1; }
[OverloadRank(PREFERRED)] int feed(float food, int water) { return 2; }

RWStructuredBuffer<int> seen;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Dog dog;
    seen[0] = dog.bark();
    seen[1] = dog.fur();
    seen[2] = walk(dog);
    seen[3] = walk(Crab());
    seen[4] = dog.age;
    seen[5] = years(dog);
    seen[6] = feed(1, 1);
}
