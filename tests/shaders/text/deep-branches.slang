// 256 levels of `if` and of `else if`, with values, variables, pointers and exits that cross them.
// The arms that are taken come early, since lavapipe nests what follows each exit, and runs only 80 levels.
// HLSL is left out: DXC 1.6 takes minutes to optimise this.
//@ targets wgsl glsl metal cpp
//@ input given: i32 1 70 60
//@ expect results: i32 256 257 70 60 3
StructuredBuffer<int> given;
RWStructuredBuffer<int> results;

#define TIMES4(X) X X X X
#define TIMES256(X) TIMES4(TIMES4(TIMES4(TIMES4(X))))
#define OPEN if (given[0] > 0) { int before = depth++;
#define CLOSE after += depth > before ? 1 : 0; }

#define ARM(N) if (wanted == N) { found = N; EXIT; } else
#define ARM4(N) ARM(N) ARM(N + 1) ARM(N + 2) ARM(N + 3)
#define ARM16(N) ARM4(N) ARM4(N + 4) ARM4(N + 8) ARM4(N + 12)
#define ARM64(N) ARM16(N) ARM16(N + 16) ARM16(N + 32) ARM16(N + 48)
#define ARMS ARM64(0) ARM64(64) ARM64(128) ARM64(192)

int search(int wanted)
{
    int found;
#define EXIT return found
    ARMS return -1;
#undef EXIT
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    int depth = 0;
    int after = 1;
    TIMES256(OPEN)
    results[0] = depth;
    TIMES256(CLOSE)
    results[1] = after;
    results[2] = search(given[1]);

    int found = -1;
    int turns = 0;
    for (int wanted = given[2] - 400; wanted < 900; wanted += 200)
    {
        turns++;
#define EXIT break
        ARMS continue;
    }
    results[3] = found;
    results[4] = turns;
}
