// Two parameters that are given one place, or a place and a part of it, both name it.
//@ targets spirv wgsl glsl hlsl metal cpp
//@ input numbers: i32 1 3
//@ expect results: i32 40 40 3 4 60 10 12
StructuredBuffer<int> numbers;
RWStructuredBuffer<int> results;

struct Pair { int left; int right; }

void raiseThenScale(__ref int raised, __ref int scaled)
{
    for (int i = 0; i < numbers[0]; i++) { raised += 1; scaled *= 10; }
}
void passOn(__ref int first, __ref int second) { for (int i = 0; i < numbers[0]; i++) raiseThenScale(first, second); }
void swapThenScale(__ref Pair pair, __ref int scaled)
{
    for (int i = 0; i < numbers[0]; i++) { pair = { pair.right, pair.left }; scaled *= 10; }
}
void both(inout int raised, inout int scaled) { for (int i = 0; i < numbers[0]; i++) { raised += 1; scaled *= 3; } }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int single = numbers[1];
    passOn(single, single);
    results[0] = single;

    int list[2] = { numbers[1], numbers[1] };
    raiseThenScale(list[numbers[0]], list[1]);
    results[1] = list[1];
    results[2] = list[0];
    raiseThenScale(list[0], single);
    results[3] = list[0];

    Pair pair = { 10, 6 };
    swapThenScale(pair, pair.left);
    results[4] = pair.left;
    results[5] = pair.right;

    int twice = numbers[1];
    both(twice, twice);
    results[6] = twice;
}
