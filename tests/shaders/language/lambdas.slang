// Lambdas capture by value, and functions are values too.
//@ expect results: i32 7 -25
int twice(IFunc<int, int> step, int value) { return step(step(value)); }
float apply(functype(int) -> float step) { return step(5) / 2; }
int negated(int value) { return -value; }

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex)
{
    int offset = 3 + int(zero);
    let add = (int value) => value + offset;
    offset = 100;
    results[0] = twice(add, 1);
    results[1] = int(10 * apply(negated));
}
